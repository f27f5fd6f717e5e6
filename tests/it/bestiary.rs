//! Every action that a built-in monster can run does run, with no figure typed.

use fray::command::Commands;
use fray::model::dnd5e::{Dc, Dnd5e, Step};

use crate::support::{Sandbox, assert_has};

fn use_every_feature(edition: &str, monsters: usize) {
    // All but a natural 1 hits this target and it fails every save, so what follows those runs too.
    let target = "pc Dummy 100000 0 size=tiny str-save=-99 dex-save=-99 con-save=-99 int-save=-99 wis-save=-99 cha-save=-99";
    let empty = Sandbox::<Dnd5e>::new(&[&format!("option edition={edition}"), target]);
    let bestiary = Dnd5e::bestiary(empty.context()).unwrap();
    assert_eq!(bestiary.headings().len(), monsters);

    for heading in bestiary.headings() {
        let mut fight = empty.fork();
        fight.run(&format!("add \"{}\"", heading.name));
        for feature in &bestiary
            .profile::<Dnd5e>(heading)
            .unwrap()
            .sheet
            .block
            .features
        {
            if feature.steps.is_empty() {
                continue;
            }
            let log = fight.fork().run(&format!(
                "use \"{}\" Dummy by=\"{}\"",
                feature.name, heading.name
            ));
            for step in &feature.steps {
                let expected = match step {
                    Step::Attack(_) => format!("attacks Dummy, {}: d20", feature.name),
                    Step::Save(save) => {
                        let Dc::Fixed(dc) = save.dc else {
                            panic!("{step:?}")
                        };
                        format!("Dummy: {} save, DC {dc}", save.ability)
                    }
                    Step::Use(name, _) => name.to_string(),
                    _ => panic!("{step:?}"),
                };
                assert_has(&log, &expected);
            }
        }
    }
}

#[test]
fn every_feature_of_2024_runs() {
    use_every_feature("2024", 330);
}

#[test]
fn every_feature_of_2014_runs() {
    use_every_feature("2014", 334);
}
