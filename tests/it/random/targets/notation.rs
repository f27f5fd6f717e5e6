//! Dice and amounts. What is read must be written so that it reads the same again.

use fray::dice::{Dice, Random, Roller};
use fray::model::{dnd5e, l5r};

pub fn dice(text: &str) {
    let Ok(dice) = text.parse::<Dice>() else {
        return;
    };
    assert_eq!(
        dice.to_string().parse::<Dice>().map(|again| again.max()),
        Ok(dice.max())
    );
    let mut random = Random::new(Some(1));
    let rolled = dice
        .roll(Some(&mut String::new()), |sides| {
            Ok::<_, ()>(random.die(sides))
        })
        .unwrap();
    assert!((dice.min()..=dice.max()).contains(&rolled));
    assert!((dice.min()..=dice.max()).contains(&dice.average()));
}

pub fn amount_in_5e(text: &str) {
    let Ok(mut amount) = text.parse::<dnd5e::Amount>() else {
        return;
    };
    let saved = String::from(amount.clone());
    let again: dnd5e::Amount = saved.parse().expect("a saved amount can be read");
    assert_eq!(String::from(again), saved);
    assert!(!amount.to_string().is_empty());

    amount.fill(&|_| Some(20));
    assert_eq!(amount.figures().count(), 0);
    assert!(amount.min() <= amount.max());
}

pub fn amount_in_l5r(text: &str) {
    let Ok(amount) = l5r::Amount::read(text) else {
        return;
    };
    let again = l5r::Amount::read(&amount.to_string()).expect("a saved amount can be read");
    assert_eq!(again, amount);
    assert!(amount.total(|_| u16::MAX).abs() <= 999);
}
