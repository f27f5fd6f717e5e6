//! The history file as lines, each of which can be found and checked even after the file has been
//! through other hands.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::store::{Disk, Error, Privacy};

/// A line ends with the checksum of all before this, so one that is found by searching can be
/// trusted too.
const SUM: &[u8] = b",\"sum\":";
const LONGEST: u64 = 4 * limits::FILE;
/// How much is read at first when reading backwards. It doubles up to the second figure, and past
/// it for a longer line.
const FIRST_READ: u64 = 2 << 10;
const USUAL_READ: u64 = 1 << 20;

/// A line's offset, length and checksum. The offset says only where to look first: the other two
/// say which line it is.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct LineRef(u64, u64, u32);

impl LineRef {
    pub(in crate::store) fn to(at: u64, bytes: &[u8]) -> Self {
        Self(at, bytes.len() as u64, crc32fast::hash(bytes))
    }

    pub(in crate::store) fn offset(self) -> u64 {
        self.0
    }

    pub(in crate::store) fn identity(self) -> (u64, u32) {
        (self.1, self.2)
    }
}

impl PartialEq for LineRef {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

/// A line as it was written, and where it now stands.
pub(in crate::store) struct Line {
    pub link: LineRef,
    pub bytes: Vec<u8>,
}

impl Line {
    /// Undoes what editors and sync tools do: a byte order mark, a line end of CRLF, or none at the
    /// end of the file.
    pub fn new(at: u64, found: &[u8]) -> Self {
        let content = found.strip_prefix("\u{feff}".as_bytes()).unwrap_or(found);
        let bytes = [content.trim_ascii_end(), b"\n"].concat();
        Self {
            link: LineRef::to(at + (found.len() - content.len()) as u64, &bytes),
            bytes,
        }
    }

    pub fn fits_its_sum(&self) -> bool {
        let Some(start) = self
            .bytes
            .windows(SUM.len())
            .rposition(|window| window == SUM)
        else {
            return false;
        };
        sealed(self.bytes[..start].to_vec()) == self.bytes
    }
}

/// A JSON object without its closing brace, finished as a line.
fn sealed(mut line: Vec<u8>) -> Vec<u8> {
    let sum = crc32fast::hash(&line);
    line.extend(SUM);
    line.extend(format!("{sum}}}\n").as_bytes());
    line
}

/// A JSON object as a line of the history.
pub(in crate::store) fn line_for(object: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut json = serde_json::to_vec(object)?;
    json.pop();
    Ok(sealed(json))
}

/// Where the lines stand that are not at their offsets. It is made only when one is missed.
#[derive(Default)]
struct Index {
    file_length: u64,
    offsets: HashMap<(u64, u32), u64>,
}

#[derive(Clone)]
pub(super) struct Lines {
    pub disk: Rc<dyn Disk>,
    pub path: PathBuf,
    index: Rc<RefCell<Index>>,
    /// Lines in memory, which are read in the place of the file.
    held: Option<Rc<[u8]>>,
}

impl Lines {
    pub fn new(disk: Rc<dyn Disk>, path: &Path) -> Self {
        Self {
            disk,
            path: path.into(),
            index: Rc::default(),
            held: None,
        }
    }

    pub fn holding(&self, bytes: Vec<u8>) -> Self {
        Self {
            held: Some(bytes.into()),
            ..Self::new(self.disk.clone(), &self.path)
        }
    }

    /// 0 if there is no file.
    pub fn length(&self) -> Result<u64, Error> {
        if let Some(held) = &self.held {
            return Ok(held.len() as u64);
        }
        match self
            .disk
            .length(&self.path)
            .map_err(Error::io("read", &self.path))
        {
            Err(error) if error.is_missing_file() => Ok(0),
            length => length,
        }
    }

    pub fn bytes(&self, at: u64, length: u64) -> Result<Vec<u8>, Error> {
        if let Some(held) = &self.held {
            let rest = held.get(at as usize..).unwrap_or_default();
            return Ok(rest.get(..length as usize).unwrap_or(rest).into());
        }
        match self
            .disk
            .read_at(&self.path, at, length)
            .map_err(Error::io("read", &self.path))
        {
            Err(error) if error.is_missing_file() => Ok(Vec::new()),
            bytes => bytes,
        }
    }

    /// Writes a JSON object as the last line, after closing any line that a crash tore.
    pub fn append(&self, object: &impl Serialize, privacy: Privacy) -> Result<LineRef, Error> {
        let line = line_for(object).map_err(|error| Error::unreadable(&self.path, error))?;
        let opening: &[u8] = match self.length()?.checked_sub(1) {
            Some(last) if self.bytes(last, 1)? != b"\n" => b"\n",
            _ => b"",
        };
        let written = self
            .disk
            .append(&self.path, &[opening, &line].concat(), privacy);
        Ok(LineRef::to(
            written.map_err(Error::io("write", &self.path))? + opening.len() as u64,
            &line,
        ))
    }

    /// The line of a link, if it is whole and starts before `limit`. The limit is what makes every
    /// walk end.
    pub fn find(&self, link: LineRef, limit: u64) -> Result<Option<Line>, Error> {
        let read = |at: Option<u64>| -> Result<Option<Line>, Error> {
            let Some(at) = at.filter(|&at| at < limit && at < i64::MAX as u64) else {
                return Ok(None);
            };
            Ok(Some(Line::new(at, &self.bytes(at, link.1.min(LONGEST))?))
                .filter(|line| line.link == link))
        };
        let indexed = || self.index.borrow().offsets.get(&link.identity()).copied();
        if let Some(line) = read(Some(link.0))? {
            return Ok(Some(line));
        }
        if let Some(line) = read(indexed())? {
            return Ok(Some(line));
        }
        self.refresh_index()?;
        read(indexed())
    }

    /// Where the first line starts that links to this one, among those that end by `limit`.
    pub fn first_mention(&self, link: LineRef, limit: u64) -> Result<Option<u64>, Error> {
        let mention = format!(",{},{}]", link.1, link.2);
        let mut first = None;
        self.search_back(limit, |line| {
            if String::from_utf8_lossy(&line.bytes).contains(&mention) {
                first = Some(line.link.0);
            }
            None::<()>
        })?;
        Ok(first)
    }

    fn refresh_index(&self) -> Result<(), Error> {
        let file_length = self.length()?;
        if self.index.borrow().file_length != file_length {
            let mut offsets = HashMap::new();
            self.search_back(u64::MAX, |line| {
                offsets.insert(line.link.identity(), line.link.0);
                None::<()>
            })?;
            self.index.replace(Index {
                file_length,
                offsets,
            });
        }
        Ok(())
    }

    /// Goes through the lines that end by `limit`, from the last, until `wanted` makes something of
    /// one.
    pub fn search_back<T>(
        &self,
        limit: u64,
        mut wanted: impl FnMut(Line) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let mut end = limit.min(self.length()?);
        let mut size = FIRST_READ;
        while end > 0 && size <= LONGEST {
            let start = end.saturating_sub(size);
            let chunk = self.bytes(start, end - start)?;
            let mut pieces = chunk.split_inclusive(|&byte| byte == b'\n');
            // The first piece may be only the end of a line, so it is left for the next read.
            let left_over = if start > 0 {
                pieces.next().map_or(0, <[u8]>::len)
            } else {
                0
            };
            let mut at = start + chunk.len() as u64;
            for piece in pieces.rev() {
                at -= piece.len() as u64;
                if let Some(found) = wanted(Line::new(at, piece)) {
                    return Ok(Some(found));
                }
            }
            let next_end = start + left_over as u64;
            if next_end == end || size < USUAL_READ {
                size *= 2;
            }
            end = next_end;
        }
        Ok(None)
    }
}
