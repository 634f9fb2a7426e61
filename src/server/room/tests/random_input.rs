use proptest::{collection::vec, prelude::*, sample::select};

use super::*;
use crate::{
    duel::Strategy,
    testing::{fuzz, seeded},
};

fn requests() -> Vec<String> {
    let order = |order| Request::Order { id: MatchId(5), number: 9, seen: 14, order };
    let fleet = ["coe", "dart", "rake", "schick", "spider", "x66"].map(str::to_owned).to_vec();
    let requests = [
        order(arm(20)),
        order(Order::Place(Some(Move::Block(Cell::new(30, 30))))),
        order(Order::Place(Some(Move::Purge(Cell::new(30, 30))))),
        Request::Follow { id: MatchId(5), from: 1 },
        Request::Echo(7),
        Request::Fleet(fleet),
        Request::React(Reaction::Close),
        Request::Remove(MemberId(3)),
        Request::Arena("strait".into()),
        Request::AddAi(Strategy::Hunter),
        Request::Play(false),
        Request::Play(true),
        Request::Ready(true),
        Request::Reflexes(false),
        Request::Design(Strategy::Admiral.design(true).cloned().map(Box::new)),
        Request::Design(None),
        Request::TimeOut,
        Request::Resign,
        Request::Start,
        Request::Leave,
    ];
    requests.iter().map(json::write).collect()
}

#[test]
fn fuzzed_hellos_and_requests_are_explained_or_carried_out() {
    let guest = Guest { name: "Ann".parse().unwrap(), kind: Kind::Person, plays: true, design: None };
    let entries = [Entry::Join(guest), Entry::Return { secret: crate::room::Secret::new(1), run: 1 }];
    let hellos = entries.map(|entry| json::write(&crate::room::Hello { version: crate::room::VERSION.clone(), entry }));
    let samples = [&hellos[..], &requests()].concat();
    fuzz(&samples.iter().map(String::as_str).collect::<Vec<_>>(), |text| match read_request(text) {
        Ok(request) => {
            let mut party = Party::duel();
            assert!(party.ask(0, request).is_none_or(|reason| crate::text::is_plain(&reason)));
            assert!(party.clients[1].end().is_none_or(|cause| cause.contains("removed")));
            Ok(())
        }
        Err(cause) if text.contains("version") => read_hello(text).map(drop).map_err(|other| other + &cause),
        Err(cause) => Err(cause),
    });
}

#[test]
fn fuzzed_updates_are_followed_or_end_the_visit_with_a_reason() {
    struct Canned(Vec<String>);

    impl Line for Canned {
        fn send(&mut self, _: String) {}

        fn receive(&mut self) -> Option<Arrival> {
            self.0.pop().map(Arrival::Text)
        }
    }

    let mut party = Party::new(true, &["Ann", "Bob", "Cat"]);
    party.ask(0, Request::Start);
    party.wait(28.0);
    party.clients.iter_mut().for_each(|client| client.order(arm(20)));
    party.wait(9.0);
    (0..3).for_each(|who| party.clients[who].ask(Request::Resign));
    party.wait(0.3);
    let (id, mut room) = (party.feed(0).id, party.room.lock().unwrap());
    let member = room.state.members[0].id;
    let pass = room.begin_visit(member);
    room.handle(pass, Request::Follow { id, from: 0 }).unwrap();
    let sample = room.take_updates(pass).unwrap().join("\n");
    drop(room);
    fuzz(&[&sample], |text| {
        let lines: Vec<_> = text.lines().rev().map(str::to_owned).collect();
        let dial = Box::new(move |_: &str| Box::new(Canned(lines.clone())) as Box<dyn Line>);
        let mut client = Client::returning(dial, party.clients[0].ticket().unwrap());
        client.follow(id);
        client.poll(Duration::ZERO);
        client.room().into_iter().for_each(|(room, _)| _ = (results_csv(room), room.best_match()));
        client.feed().into_iter().for_each(|feed| _ = Replay::from_json(&feed.to_replay().to_json()).unwrap());
        client.end().map_or(Ok(()), |cause| Err(cause.to_owned()))
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_members_ask_for_all_stay_in_step_and_nobody_plays_twice_at_once(
        is_tournament: bool, steps in vec((0..4_usize, select(requests()), 0..3_u8), 1..60)
    ) {
        let mut party = Party::new(is_tournament, &["Ann", "Bob", "Cat", "Dan"]);
        for (who, request, seconds) in steps {
            party.clients[who].ask(read_request(&request).unwrap());
            party.wait(f64::from(seconds) * 2.0);
            let room = party.state();
            for member in &room.members {
                prop_assert!(room.live_matches().filter(|it| it.side_of(member.id).is_some()).count() <= 1);
            }
            prop_assert!(room.is_tournament || room.players().count() <= 2);
            prop_assert!(party.clients.iter().all(|client| client.end().is_none_or(|cause| cause.contains("removed"))));
        }
    }
}
