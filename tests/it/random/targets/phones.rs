//! What a player's phone sends.

use fray::command::{Address, SeatChange, Sharing};
use fray::limits;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::play::Play;
use fray::watch::{HalfTyped, Host, Projection, Watched};

use super::playing::{Campaign, EXAMPLE_5E, EXAMPLE_L5R, KeptOpen};
use crate::support::phone::Phone;

/// The text of an answer, at several shapes of question that a player is asked.
pub fn answer(text: &str) {
    const BEFORE_IN_5E: [&str; 4] = [
        "damage a 20",
        "damage a 20\nfail",
        "damage a 20\nfail\n100",
        "attack i by=a +5 2d6\nhit",
    ];
    const BEFORE_IN_L5R: [&str; 4] = [
        "crit a 7",
        "crit a 7\nfaces 5 1 3 / 10 2",
        "crit a 7\n1s 3o",
        "crit a 7\n0",
    ];
    thread_local! {
        static IN_5E: [KeptOpen<Dnd5e>; 4] =
            BEFORE_IN_5E.map(|lines| KeptOpen::after(EXAMPLE_5E, lines));
        static IN_L5R: [KeptOpen<L5r>; 4] =
            BEFORE_IN_L5R.map(|lines| KeptOpen::after(EXAMPLE_L5R, lines));
    }
    IN_5E.with(|campaigns| campaigns.iter().for_each(|kept| answer_in(kept, text)));
    IN_L5R.with(|campaigns| campaigns.iter().for_each(|kept| answer_in(kept, text)));
}

/// Most texts are refused, so the campaign is copied only for one that is not.
fn answer_in<G: Watched>(kept: &KeptOpen<G>, text: &str) {
    let question = &kept.play.asks()[0].question;
    let view = Projection::of(&kept.play.position());
    let Ok(answers) = G::read_from_seat(&view, question, text) else {
        return;
    };
    let copy = kept.campaign.copy();
    let mut play = copy.open::<G>().unwrap();
    if play.answer_by_phone(question, answers).is_err() {
        assert!(
            play.state() == kept.play.state(),
            "a refused answer changed it"
        );
    }
    copy.assert_opens_as(&play);
}

/// The body of a request, sent for each move of a seat to a server of its own on loopback.
/// The fuzzer cannot guess an id, so `<id>` is filled in with that of the move.
pub fn request(body: &str) {
    // Aria has the turn, an offer, and a question that is put off.
    const BEFORE: &str = "set a spells=hellish-rebuke spell-dc=13\n\
        next\nnext\nnext\nnext\n\
        damage a 20\nlater\n\
        attack a by=i +30 1 slashing";
    const MOVES: [(&str, &str); 3] = [
        ("offer", "/offers/0/id"),
        ("answer", "/questions/0/id"),
        ("end-turn", "/end_turn"),
    ];
    let campaign = Campaign::new(EXAMPLE_5E, "");
    let mut play = campaign.open_after::<Dnd5e>(BEFORE);
    let (mut host, link) = seat_aria(&play);
    let seat = Phone::me(&link);
    for (path, place_of_id) in MOVES {
        let id = seat
            .pointer(place_of_id)
            .filter(|id| id.is_u64())
            .expect(path);
        let body = body.replace("<id>", &id.to_string());
        // The server may hang up on a longer one while it is being sent.
        if body.len() > limits::REQUEST {
            return;
        }
        let before = play.state().clone();
        let phone = Phone::post(&link, path, "", &body);
        let (status, reply) = phone.reply_while(|| {
            host.take_call(&mut play, HalfTyped::Nothing);
        });
        if status != 200 {
            assert!(reply["error"].is_string(), "{status} came with no reason");
            assert!(*play.state() == before, "a refused request changed it");
        }
    }
    campaign.assert_opens_as(&play);
}

/// Starts the server, and returns it with her link.
fn seat_aria(play: &Play<Dnd5e>) -> (Host, String) {
    let any_port = Address {
        port: Some(0),
        ..Address::LOOPBACK
    };
    let aria = play.campaign().roster.ids(|it| &*it.name == "Aria")[0];
    let mut host = None;
    Host::apply(&mut host, &Sharing::On(Some(any_port)), play).unwrap();
    Host::apply(
        &mut host,
        &Sharing::Seats(vec![aria], SeatChange::Give),
        play,
    )
    .unwrap();
    let host = host.unwrap();
    let link = host.link_of(aria).unwrap().url;
    (host, link)
}
