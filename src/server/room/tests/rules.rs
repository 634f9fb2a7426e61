use super::*;

#[test]
fn a_shot_leaves_in_the_generation_that_it_arrives_and_everybody_ends_with_one_replay() {
    let mut party = Party::duel();
    party.wait(4.0);
    let now = party.feed(0).status.generation;
    party.answer_to(0, |client| client.order(arm(20)));
    assert_eq!(party.shots(), [(now, Move::Fire(Shot::light(20)))]);

    while !party.feed(0).is_over() {
        let position = party.feed(0).timeline.latest().position();
        let core = position.standing_cores(Side::Right).next().unwrap();
        let ship = position.ships(Side::Left).last().unwrap();
        let row = position.base(Side::Left).nearest_firing_row(ship, core.y + i64::from(position.generation() % 7) - 2);
        party.clients[0].order(Order::Arm(Some(Shot { ship, row, flipped: false })));
        party.wait(3.0);
    }
    party.join("Cat");
    party.wait(0.5);
    let replay = party.feed(0).to_replay().to_json();
    assert!([1, 2].iter().all(|&who| party.feed(who).to_replay().to_json() == replay));
    let Replay { players, timeline, .. } = Replay::from_json(&replay).unwrap();
    assert_eq!([players.left, players.right], ["person:Ann", "person:Bob"]);
    assert!(timeline.totals(Side::Right).1 > 0, "the server has blocked for Bob");
    assert_eq!(timeline.verdict().unwrap().winner(), party.state().matches[0].outcome.unwrap().winner);
}

#[test]
fn a_rematch_waits_for_both_and_brings_their_fleets_to_the_hosts_arena() {
    let mut party = Party::duel();
    party.ask(1, Request::Resign);
    assert_eq!(party.feed(0).timeline.verdict(), Some(Verdict::Won(Side::Left)));
    assert_eq!(party.state().wins, PerSide { left: 1, right: 0 });
    let fleet = ["coe", "dart", "rake", "schick", "spider", "x66"].map(str::to_owned);
    assert!(party.ask(1, Request::Fleet(fleet[1..].to_vec())).unwrap().contains("6 different ships"));
    party.ask(1, Request::Fleet(fleet.to_vec()));
    party.ask(1, Request::Ready(true));
    assert!(party.ask(1, Request::Arena("strait".into())).unwrap().contains("only the host"));
    assert!(party.ask(0, Request::Arena("standard".into())).unwrap().contains("no arena"));
    party.ask(0, Request::Arena("strait".into()));
    party.ask(0, Request::Ready(true));
    party.wait(30.0);
    assert_eq!(party.state().matches.len(), 1, "Bob was ready only for the other arena");
    party.ask(1, Request::Ready(true));
    party.wait(0.3);
    let arena = party.feed(0).timeline.latest().position().arena();
    let mut brought: Vec<_> = arena.fleet_of(Side::Right).iter().map(|ship| ship.name()).collect();
    brought.sort();
    assert!(arena.name() == "strait" && brought == fleet);
}

#[test]
fn illegal_replayed_and_stale_orders_are_refused_and_change_nothing() {
    let mut party = Party::duel();
    party.join("Cat");
    party.wait(4.0);
    let glider = Shot { ship: Piece::glider(), ..Shot::light(20) };
    for (who, order, cause) in [
        (0, arm(i64::MIN), "flies on rows"),
        (0, Order::Arm(Some(glider)), "not on offer"),
        (0, Order::Place(Some(Move::Block(Cell::new(150, 9)))), "your own zone"),
        (0, Order::Place(Some(Move::Block(Cell::new(i64::MAX, i64::MAX)))), "your own zone"),
        (0, Order::Place(Some(Move::Block(Cell::new(19, 7)))), "cover a core"),
        (1, Order::Place(Some(Move::Purge(Cell::new(5, 5)))), "your own zone"),
        (2, arm(20), "not playing"),
    ] {
        let refusal = party.answer_to(who, |client| client.order(order));
        assert!(refusal.as_ref().is_some_and(|reason| reason.contains(cause)), "{order:?}: {refusal:?}");
    }
    let (id, now) = (party.feed(0).id, party.feed(0).status.generation);
    for (id, number, seen, cause) in [
        (id, 5, now, "given before"),
        (MatchId(999), 100, now, "not playing that match"),
        (id, 101, now - 31, "too long"),
        (id, 102, now + 500, "has not come"),
    ] {
        assert!(party.ask(0, Request::Order { id, number, seen, order: arm(20) }).unwrap().contains(cause), "{cause}");
    }
    party.wait(5.0);
    assert!(party.feed(0).timeline.moves().is_empty());

    let shot = Request::Order { id, number: 103, seen: party.feed(0).status.generation, order: arm(20) };
    assert_eq!(party.ask(0, shot.clone()), None);
    party.clients[0] = Client::returning(party.dial(), party.clients[0].ticket().unwrap());
    party.wait(0.2);
    assert!(party.ask(0, shot).unwrap().contains("given before"));
    party.wait(10.0);
    assert_eq!(party.shots().len(), 1);
}

#[test]
fn a_locked_phone_holds_the_match_and_returns_to_its_seat_but_only_for_a_minute_in_all() {
    let mut party = Party::duel();
    party.asleep = vec![0];
    party.wait(3.2);
    let held_at = party.feed(1).status.generation;
    party.wait(37.0);
    assert!(matches!(party.feed(1).status.hold, Some(Hold::Away(Side::Left, 19..=21))), "{:?}", party.feed(1).status);
    assert!(party.feed(1).status.generation == held_at && !party.state().members[0].is_connected);

    party.asleep.clear();
    party.wait(1.5);
    assert!(matches!(party.feed(0).status.hold, Some(Hold::Countdown(_))));
    party.wait(8.0);
    party.answer_to(0, |client| client.order(arm(20)));
    assert_eq!(party.shots().len(), 1);

    party.asleep = vec![0];
    party.wait(16.0);
    assert!(!party.feed(1).is_over());
    party.wait(6.0);
    party.asleep.clear();
    party.wait(1.5);
    assert_eq!(party.state().matches[0].outcome.unwrap().forfeits, PerSide { left: Some(Forfeit::Away), right: None });
    assert_eq!(party.feed(0).timeline.verdict(), Some(Verdict::Won(Side::Right)));
    assert_eq!(party.feed(0).to_replay().to_json(), party.feed(1).to_replay().to_json());
}

#[test]
fn each_side_has_two_time_outs_of_twenty_seconds_which_only_it_can_end() {
    let mut party = Party::duel();
    party.ask(0, Request::TimeOut);
    let held_at = party.feed(1).status.generation;
    assert!(party.ask(1, Request::TimeOut).unwrap().contains("only whoever"));
    party.wait(19.0);
    assert_eq!(party.feed(1).status.hold, Some(Hold::TimeOut(Side::Left, 1)));
    party.wait(3.3);
    assert_eq!(party.feed(1).status.generation, held_at);
    party.wait(1.0);
    assert!(party.feed(1).status.generation > held_at);
    assert_eq!([(); 2].map(|()| party.ask(0, Request::TimeOut)), [None, None]);
    assert!(party.ask(0, Request::TimeOut).unwrap().contains("no time-outs left"));
    party.wait(3.2);
    assert_eq!((party.feed(1).status.hold, party.feed(1).status.time_outs), (None, PerSide { left: 0, right: 2 }));
}

#[test]
fn reactions_reach_those_at_the_match_and_watchers_share_one_voice() {
    let mut party = Party::duel();
    ["Cat", "Dan"].into_iter().for_each(|name| party.join(name));
    party.wait(0.5);
    let refusals = [0, 0, 2, 3].map(|who| party.ask(who, Request::React(Reaction::Oops)).is_some());
    assert_eq!(refusals, [false, true, false, true]);
    let name = |news: &News| if let News::Reaction(id, _) = news { Some(party.state().name_of(*id)) } else { None };
    assert_eq!(party.news[1].iter().filter_map(name).collect::<Vec<_>>(), ["Ann", "Cat"]);
}

#[test]
fn a_second_window_takes_the_seat_and_one_who_is_removed_forfeits() {
    let mut party = Party::duel();
    party.clients.push(Client::returning(party.dial(), party.clients[1].ticket().unwrap()));
    party.news.push(Vec::new());
    party.wait(0.5);
    assert!(party.clients[1].end().unwrap().contains("another window"));
    let [ann, bob] = [0, 1].map(|index| party.state().members[index].id);
    assert!(party.ask(2, Request::Remove(ann)).unwrap().contains("only the host"));
    party.ask(0, Request::Remove(bob));
    assert!(party.clients[2].end().unwrap().contains("removed"));
    assert_eq!(party.state().matches[0].outcome.unwrap().forfeits.right, Some(Forfeit::Left));
    assert!(party.state().has_free_seat());
}

#[test]
fn a_host_who_leaves_is_followed_by_somebody_who_is_there() {
    let mut party = Party::new(false, &["Ann", "Bob", "Cat"]);
    party.asleep.push(1);
    party.wait(12.0);
    party.ask(0, Request::Leave);
    assert_eq!(party.state().name_of(party.state().host.unwrap()), "Cat");
}

#[test]
fn a_room_drops_a_member_after_ten_minutes_away_and_closes_when_nobody_comes() {
    let mut party = Party::new(false, &["Ann", "ann", "Cat"]);
    assert_eq!(party.state().players().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["Ann", "ann 2"]);
    party.asleep = vec![0, 1];
    party.wait(600.0);
    assert!(party.ask(2, Request::Play(true)).unwrap().contains("no seat"));
    party.wait(15.0);
    assert_eq!(party.ask(2, Request::Play(true)), None);
    assert_eq!(party.state().members.len(), 2, "the host keeps a place");
    party.asleep.push(2);
    party.wait(600.0);
    assert!(!party.room.lock().unwrap().is_abandoned());
    party.wait(15.0);
    assert!(party.room.lock().unwrap().is_abandoned());
}

#[test]
fn a_tournament_of_64_ends_with_a_champion_and_a_row_for_each_match() {
    let names: Vec<_> = ["Teacher".to_owned()].into_iter().chain((1..=56).map(|n| format!("={n}, \"x\""))).collect();
    let mut party = Party::new(true, &names.iter().map(String::as_str).collect::<Vec<_>>());
    party.ask(0, Request::Play(false));
    assert!(party.ask(0, Request::AddAi(Strategy::Master)).unwrap().contains("from a terminal"));
    assert_eq!([(); 8].map(|()| party.ask(0, Request::AddAi(Strategy::Classic))), [const { None }; 8]);
    party.join("Late");
    party.wait(0.3);
    assert_eq!(party.state().players().count(), 64);
    assert!(party.ask(1, Request::Start).unwrap().contains("only the host"));
    party.ask(0, Request::Start);
    assert!(party.ask(0, Request::Start).unwrap().contains("must wait"));
    party.asleep = vec![1, 2];
    party.ask(3, Request::Leave);
    while party.state().is_under_way() {
        party.wait(10.0);
        (4..=56).for_each(|who| party.clients[who].ask(Request::Resign));
    }
    party.wait(0.3);
    let (room, _) = party.clients[0].room().unwrap();
    let table = results_csv(room);
    let rows: Vec<_> = csv::Reader::from_reader(&table[..]).records().map(Result::unwrap).collect();
    let champion = room.name_of(room.bracket.as_ref().unwrap().champion().unwrap());
    assert!(champion.starts_with("Classic") && (&rows[62][0], &rows[62][3]) == ("Final", &champion));
    let mut losers: Vec<_> = rows.iter().map(|row| if row[3] == row[1] { &row[2] } else { &row[1] }).collect();
    losers.sort();
    losers.dedup();
    assert!(rows.len() == 63 && losers.len() == 63 && losers.contains(&"'=3, \"x\""));
    assert_eq!(party.ask(0, Request::Start), None);
}

#[test]
fn a_design_plays_for_a_member_who_is_away_and_takes_no_orders_and_a_damaged_one_is_refused() {
    let (mut party, design) = (Party::new(false, &["Ann", "Bob"]), Strategy::Classic.design(true).unwrap());
    let sending = |lines| Request::Design(Some(Box::new(crate::duel::design::Design { lines, ..design.clone() })));
    assert!(party.ask(0, sending(vec![3])).unwrap().contains("\"lines\" must be"));
    assert_eq!(party.ask(0, sending(vec![36])), None);
    (0..2).for_each(|who| party.clients[who].ask(Request::Ready(true)));
    party.wait(4.2);
    assert!(party.answer_to(0, |client| client.order(arm(20))).unwrap().contains("your design is playing"));
    assert!(party.ask(0, Request::Design(None)).unwrap().contains("under way"));
    party.asleep.push(0);
    party.wait(30.0);
    let timeline = &party.feed(1).timeline;
    assert!(timeline.length() > 400 && timeline.totals(Side::Left).0 > 1);
    assert_eq!(timeline.latest().position().base(Side::Left).spec.danger_lines, [36]);
}
