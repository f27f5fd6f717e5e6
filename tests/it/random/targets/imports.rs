//! Other tools' files, and stat blocks as text.

use fray::content::Catalog;
use fray::import::{self, Imported};
use fray::model::{Game, Profile, with_game};
use fray::play::{ImportOptions, ImportText, Play};
use fray::store::EXAMPLES;
use fray::view::{Describe, import_report};

use super::playing::{Campaign, enter_all};

pub fn action(text: &str) {
    stat_blocks(&format!(
        "Hound\nLarge Beast\nAC 14\nHP 45\nActions\nClaw. Melee Attack Roll: +5. Hit: 3 Acid damage.\n{text}"
    ));
}

/// Whatever is imported can be kept in a library.
pub fn stat_blocks(text: &str) {
    fn keep<G: Game>(profile: &Profile<G>) {
        let catalog = Catalog::new(Catalog::entry(profile).unwrap()).unwrap();
        assert_eq!(
            catalog.profile(&catalog.headings()[0]).as_ref(),
            Ok(profile)
        );
    }
    match import::read(text, &mut |_| {}) {
        Ok((_, Imported::Dnd5e(import))) => import.creatures.iter().for_each(keep),
        Ok((_, Imported::L5r(import))) => import.creatures.iter().for_each(keep),
        Err(_) => {}
    }
}

/// A file that is imported in play, where characters join the roster, encounters are prepared, and
/// copies find their originals.
pub fn party(text: &str) {
    for example in &EXAMPLES {
        let campaign = Campaign::new(example.text, "");
        with_game!(example.system, G => {
            let mut play = campaign.open::<G>().unwrap();
            paste(&mut play, text);
            // This time, the characters meet their namesakes.
            paste(&mut play, text);
            enter_all(&mut play, "later all\nstatus pcs\nencounter list");
            campaign.assert_opens_as(&play);
        });
    }
}

fn paste<G: Describe>(play: &mut Play<G>, text: &str) {
    let pasted = ImportText::from_paste(text.into()).unwrap();
    let Ok(source) = pasted.read(&play.known_foes(), &mut |_| {}) else {
        return;
    };
    let options = ImportOptions {
        update: true,
        ..ImportOptions::default()
    };
    if let Ok(report) = play.import(vec![source], options) {
        import_report::report(&report);
    }
}
