//! What the GM types: commands, answers, spells and techniques.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::{L5r, Technique};
use fray::view::Describe;

use super::playing::{Campaign, EXAMPLE_5E, EXAMPLE_L5R, KeptOpen};

/// One command or answer, as far as its preview. The campaigns stay open, so this runs many times
/// as often as `lines`.
pub fn typing(text: &str) {
    const BEFORE_IN_5E: [&str; 3] = ["", "damage a 20", "attack b by=a +5 2d6\nhit"];
    const BEFORE_IN_L5R: [&str; 4] = [
        "",
        "crit a 7",
        "crit a 7\nfaces 5 1 3 / 10 2",
        "crit a 7\n1s 3o",
    ];
    thread_local! {
        static IN_5E: [KeptOpen<Dnd5e>; 3] =
            BEFORE_IN_5E.map(|lines| KeptOpen::after(EXAMPLE_5E, lines));
        static IN_L5R: [KeptOpen<L5r>; 4] =
            BEFORE_IN_L5R.map(|lines| KeptOpen::after(EXAMPLE_L5R, lines));
    }
    IN_5E.with(|campaigns| preview_in_each(campaigns, text));
    IN_L5R.with(|campaigns| preview_in_each(campaigns, text));
}

fn preview_in_each<G: Describe>(campaigns: &[KeptOpen<G>], text: &str) {
    for campaign in campaigns {
        campaign.play.preview(&text.into());
    }
}

/// Commands and answers, played out in both examples.
pub fn lines(text: &str) {
    for example in [EXAMPLE_5E, EXAMPLE_L5R] {
        Campaign::new(example, "").play(text);
    }
}

/// Each line writes or changes one spell of the GM's own, which is then shown and cast.
pub fn spell(text: &str) {
    const CASTING: &str = "option dice=auto\n\
        set a class=wizard level=17 int=18 spells=+own\n\
        help own\n\
        cast own i by=a\n\
        cast own by=a\n\
        cast own b,f by=a level=9\n\
        next\nnext\nnext";
    let writing: String = text
        .lines()
        .map(|terms| format!("spell Own {terms}\n"))
        .collect();
    Campaign::new(EXAMPLE_5E, "").play(&(writing + CASTING));
}

/// A file of techniques. The first is then used, and blows are dealt that may set it off.
pub fn techniques(text: &str) {
    let Ok(techniques) = Technique::read_lines(text, |_| Ok(())) else {
        return;
    };
    for technique in &techniques {
        let saved = String::from(technique.clone());
        assert_eq!(Technique::try_from(saved).as_ref(), Ok(technique));
    }
    let Some(first) = techniques.first() else {
        return;
    };
    let name = &first.name;
    // The empty lines keep the dice and spend the opportunities as advised.
    let lines = format!(
        "option dice=auto\n\
        technique b {first}\n\
        help {name}\n\
        use {name} e by=b\n\n\n\n\
        strike e by=b\nuse {name} by=b\n\n\n\n\
        crit b 5 by=e\nuse {name} by=b\n\n\n\n\
        next"
    );
    Campaign::new(EXAMPLE_L5R, "").play(&lines);
}
