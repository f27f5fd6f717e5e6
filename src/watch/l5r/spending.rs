//! Opportunities on a phone. Its menu leaves out what is the GM's to know, and calls creatures by
//! their public names.

use crate::model::l5r::{
    Answer, CheckAnswer, CheckShape, L5r, Purchase, Question, Shape, SpendMenu, Spending,
};
use crate::watch::Projection;
use crate::watch::seat::{Button, Control, Denial, PhoneForm, Ware, read_answers};
use crate::words::{Slug, capitalised, counted};

/// Something that a purchase can be aimed at.
struct Aim {
    /// What the GM's menu calls it.
    id: Slug,
    name: String,
}

impl Aim {
    fn word(&self) -> Slug {
        Slug::new(&self.name)
    }
}

/// Those that the players can see.
fn aims(view: &Projection<L5r>, purchase: &Purchase) -> Vec<Aim> {
    let in_sight = |(id, name): &(Slug, Slug)| {
        // Only a creature has a second name.
        let name = if id == name {
            id.title()
        } else {
            let mut seen = view.in_sight();
            let (_, name) = seen.find(|(creature, _)| *id == *creature.tag.to_string())?;
            name.to_string()
        };
        let id = id.clone();
        Some(Aim { id, name })
    };
    purchase.objects.iter().filter_map(in_sight).collect()
}

fn on_sale<'a>(view: &Projection<L5r>, menu: &'a SpendMenu) -> Vec<(&'a Purchase, Vec<Aim>)> {
    let open = menu.purchases.iter();
    open.filter(|purchase| purchase.is_open() && !purchase.has_secret_cost)
        .map(|purchase| (purchase, aims(view, purchase)))
        .filter(|(purchase, aims)| purchase.objects.is_empty() || !aims.is_empty())
        .collect()
}

pub(super) fn form(view: &Projection<L5r>, menu: &SpendMenu) -> PhoneForm {
    let ware = |(purchase, aims): (&Purchase, Vec<Aim>)| {
        let word = &purchase.word;
        let aimed = |aim: &Aim| Button::new(&aim.name, format!("{word}:{}", aim.word()));
        Ware {
            button: Button::new(word.title(), &**word).saying(capitalised(&purchase.text)),
            cost: purchase.cost,
            most: purchase.most,
            aims: aims.iter().map(aimed).collect(),
        }
    };
    let control = Control::Spend {
        opportunities: menu.opportunities,
        wares: on_sale(view, menu).into_iter().map(ware).collect(),
    };
    let title = format!("Spend {}", counted(menu.opportunities, "opportunity"));
    PhoneForm::new(title, control).noting("For a use that is not here, ask the GM to answer.")
}

/// The text is read against the phone's own menu, so that no refusal tells of the rest.
pub(super) fn read(
    view: &Projection<L5r>,
    question: &Question,
    menu: &SpendMenu,
    text: &str,
) -> Result<Vec<Answer>, Denial> {
    let on_sale = on_sale(view, menu);
    let as_shown = |(purchase, aims): &(&Purchase, Vec<Aim>)| Purchase {
        objects: aims.iter().map(|aim| (aim.word(), aim.word())).collect(),
        ..Purchase::clone(purchase)
    };
    let shown = Question {
        shape: Shape::Game(CheckShape::Spend(SpendMenu {
            advised: Vec::new(),
            opportunities: menu.opportunities,
            purchases: on_sale.iter().map(as_shown).collect(),
        })),
        ..question.clone()
    };
    let mut answers = read_answers(&shown, text)?;
    if let [Answer::Game(CheckAnswer::Spend(spendings))] = &mut answers[..] {
        for Spending(word, object) in spendings {
            let bought = on_sale
                .iter()
                .filter(|(purchase, _)| purchase.word == *word);
            let mut aims = bought.flat_map(|(_, aims)| aims);
            let aim = aims.find(|aim| Some(aim.word()) == *object);
            *object = aim.map(|aim| aim.id.clone());
        }
    }
    Ok(answers)
}
