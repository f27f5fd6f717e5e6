//! `fray log`.

use super::arguments::Log;
use super::output::complain;
use super::{Failure, Output};
use crate::model::with_game;
use crate::play::ReadOnlyCampaign;
use crate::store::{RealDisk, Saves, Source, name_of};
use crate::view::status;
use crate::watch::Watched;
use crate::watch::recap::{self, Excerpt, Reader};
use crate::words::Text;

pub fn run(request: &Log, saves: &Saves, out: &mut Output) -> Result<(), Failure> {
    let source = Source::read(&RealDisk, &saves.find(&request.campaign)?)?;
    with_game!(source.system, G => print::<G>(request, &source, saves, out))
}

fn print<G: Watched>(
    request: &Log,
    source: &Source,
    saves: &Saves,
    out: &mut Output,
) -> Result<(), Failure> {
    let read_only = ReadOnlyCampaign::<G>::new(source, saves)?;
    let position = read_only.position();
    let log = Excerpt::read(read_only.log(), position.context.campaign, request.fight)?;
    if log.has_gaps {
        complain(&Text::new(
            "some steps are left out, since the history lacks them or is damaged",
        ));
    }
    if !request.markdown {
        let scenes = recap::scenes(&log, request.fight)?;
        let entries = scenes.iter().flat_map(|scene| scene.entries);
        return Ok(out.lines(entries.map(status::entry))?);
    }
    let reader = if request.gm {
        Reader::Gm
    } else {
        Reader::Players
    };
    let name = name_of(&source.path);
    let markdown = recap::write(&name, &position, &log, request.fight, reader)?;
    Ok(out.lines(markdown.lines())?)
}
