//! A library of format 1, or the file of its removed entries.

use super::convert::{self, OldGame};
use super::shapes::Profile;
use super::with_old_game;
use crate::content::{Catalog, Heading};
use crate::model::System;
use crate::store::library::stamped;
use crate::store::shelf::Holds;
use crate::words::Refusal;

/// An entry that cannot be read stays as it is, with its fault.
pub fn convert(old: &Catalog, system: System) -> Result<Catalog, Refusal> {
    let mut entries = Vec::new();
    let mut faults = Vec::new();
    for (place, heading) in old.headings().iter().enumerate() {
        match with_old_game!(system, O => entry::<O>(old, heading)) {
            Ok(entry) => entries.push(entry),
            Err(fault) => {
                entries.push(old.source(heading).to_owned());
                faults.push((place, fault));
            }
        }
    }
    let text = Holds::Profiles(system).file(entries.iter().map(String::as_str));
    let mut catalog = Catalog::new(text)?;
    for (place, fault) in faults {
        catalog.mark_damaged(place, fault);
    }
    Ok(catalog)
}

fn entry<O: OldGame>(catalog: &Catalog, heading: &Heading) -> Result<String, Refusal> {
    let old: Profile<O> = catalog.read_entry(heading)?;
    let profile = convert::profile(&old);
    if is_as_imported(old)? {
        return Catalog::entry(&stamped(profile)?);
    }
    Catalog::entry(&profile)
}

fn is_as_imported<O: OldGame>(mut profile: Profile<O>) -> Result<bool, Refusal> {
    let Some(checksum) = profile.imported.take() else {
        return Ok(false);
    };
    let entry = Catalog::laid_out(&profile.name, &profile.about, &profile)?;
    Ok(checksum == crc32fast::hash(entry.as_bytes()))
}
