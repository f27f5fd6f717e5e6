//! How the roster stores its creatures.

use std::sync::Arc;

use fray::model::dnd5e::Dnd5e;
use fray::model::{Creature, CreatureId, Roster};

#[test]
fn each_id_finds_its_own_creature_whatever_the_gaps() {
    const TOP: u32 = u32::MAX;
    let lists: [&[u32]; 5] = [&[], &[0, 1, 2], &[6, 1, 5, 3], &[2, 4], &[1, TOP - 1, TOP]];
    for ids in lists {
        let with_id = |&id: &u32| {
            Arc::new(Creature {
                id: CreatureId(id),
                ..Creature::default()
            })
        };
        let roster: Roster<Dnd5e> = ids.iter().map(with_id).collect();
        for id in (0..8).chain(TOP - 2..=TOP) {
            let found = roster.get(CreatureId(id)).map(|it| it.id.0);
            assert_eq!(found, ids.contains(&id).then_some(id), "{id} in {ids:?}");
        }
    }
}
