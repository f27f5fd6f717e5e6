use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use fray::store::Saves;
use serde_json::Value;
use tempfile::TempDir;

/// A saves folder that is gone when the test is.
pub struct Folder(TempDir);

/// How a run of the real program ended.
#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A copy of a folder within `tests/frozen`.
    pub fn frozen(name: &str) -> Self {
        let frozen = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/frozen")
            .join(name);
        let folder = Self::new();
        for file in files_under(&frozen) {
            let copy = folder.path().join(file.strip_prefix(&frozen).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(copy, fs::read(file).unwrap()).unwrap();
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.file(name), contents).unwrap();
    }

    pub fn saves(&self) -> Saves {
        Saves::new(Some(self.path().into())).unwrap()
    }

    /// Runs the real program on this folder, with `input` as its standard input.
    pub fn fray(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
        // A file, since a pipe would break when the program stops reading at a refused line.
        let mut stdin: File = tempfile::tempfile().unwrap();
        stdin
            .write_all(input.as_ref())
            .and_then(|()| stdin.rewind())
            .unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_fray"));
        program
            .arg("--saves")
            .arg(self.path())
            .args(arguments)
            .env("FRAY_KEYS", super::keys::NONE_OF_YOUR_OWN)
            .current_dir(self.path())
            .stdin(stdin);
        let output = program.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Finished {
            code: output.status.code(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn output(&self, arguments: &[&str], input: &str) -> String {
        let finished = self.fray(arguments, input);
        assert_eq!(
            finished.code,
            Some(0),
            "fray {arguments:?}: {}",
            finished.err
        );
        finished.out
    }

    /// `fray show --json`.
    #[track_caller]
    pub fn state(&self, campaign: &str) -> Value {
        serde_json::from_str(&self.output(&["show", campaign, "--json"], "")).unwrap()
    }
}
