//! `fray log`.

use super::arguments::Log;
use super::output::complain;
use super::{Failure, Output};
use crate::model::with_game;
use crate::play::ReadOnlyCampaign;
use crate::store::{RealDisk, Saves, Source, name_of};
use crate::view::status;
use crate::watch::recap::{self, Excerpt, Reader};
use crate::words::Text;

pub fn run(request: &Log, saves: &Saves, out: &mut Output) -> Result<(), Failure> {
    let source = Source::read(&RealDisk, &saves.find(&request.campaign)?)?;
    with_game!(source.system, G => {
        let read_only = ReadOnlyCampaign::<G>::new(&source, saves)?;
        let log = Excerpt::read(read_only.log(), read_only.position().context.campaign, request.fight)?;
        if log.has_gaps {
            complain(&Text::new("some steps are left out, since the history lacks them or is damaged"));
        }
        if !request.markdown {
            let scenes = recap::scenes(&log, request.fight)?;
            return Ok(out.lines(scenes.iter().flat_map(|scene| scene.entries).map(status::entry))?);
        }
        let reader = if request.gm { Reader::Gm } else { Reader::Players };
        Ok(out.lines(recap::write(&name_of(&source.path), &read_only.position(), &log, request.fight, reader)?.lines())?)
    })
}
