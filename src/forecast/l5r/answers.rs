//! The choices that the rules put to a player, or to the GM.

use crate::dice::symbols::Symbols;
use crate::forecast::Player;
use crate::model::Campaign;
use crate::model::l5r::{
    Answer, CheckAnswer, CheckShape, Injury, Keeping, Kind, L5r, Picking, Question, Severity,
    Shape, Spending,
};

pub(super) fn to(
    player: &mut Player<L5r>,
    campaign: &Campaign<L5r>,
    question: &Question,
) -> Answer {
    match (&question.shape, question.kind) {
        (Shape::Game(CheckShape::Spend(menu)), _) => {
            for Spending(word, _) in &menu.advised {
                player.note_use(question.who, &word.title().into());
            }
            Answer::Game(CheckAnswer::Spend(menu.advised.clone()))
        }
        (Shape::Game(CheckShape::Keep(keeping)), _) => {
            let sheet = campaign.roster.get(question.who).map(|it| &it.sheet);
            let has_weapon = sheet.is_some_and(|it| it.weapons.iter().any(|it| it.is_in_hand()));
            match has_weapon && is_worth_a_parry(player, keeping) {
                true => Answer::Game(CheckAnswer::Parry(None)),
                false => Answer::Default,
            }
        }
        (_, Kind::Defend) => {
            let is_mild = |deadliness: u8| !is_lasting(player, Severity(deadliness.into()));
            match player.memory.deadliness.is_some_and(is_mild) {
                true => Answer::No,
                false => Answer::Yes,
            }
        }
        (_, Kind::FinishingBlow) => Answer::Yes,
        (Shape::Number { default: None, .. }, _) => Answer::Skip,
        _ if question.has_default() => Answer::Default,
        _ => Answer::No,
    }
}

/// Whether the best of these dice still leave a scar, or worse.
fn is_worth_a_parry(player: &Player<L5r>, keeping: &Keeping) -> bool {
    let pool = &keeping.pool;
    let can_parry = pool.parry.is_ok() && keeping.picking == Picking::Keep;
    let Some(severity) = pool.severity.filter(|_| can_parry) else {
        return false;
    };
    let positions = keeping.advised.iter();
    let faces = positions.filter_map(|position| keeping.faces.get(position.wrapping_sub(1)));
    let kept = faces.copied().sum::<Symbols>() + pool.added;
    is_lasting(player, severity.resisted(pool.scoring.bonus(kept)))
}

fn is_lasting(player: &Player<L5r>, severity: Severity) -> bool {
    let lasts = |it: &Injury| matches!(it, Injury::Scar(_) | Injury::Dying(_) | Injury::Death);
    let band = player.content.band(severity);
    band.is_ok_and(|band| band.effects.iter().any(lasts))
}
