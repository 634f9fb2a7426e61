use super::*;
use crate::{
    duel::{Replay, Side},
    room::{Hold, Standing},
};

#[test]
fn two_ais_and_a_late_watcher_end_with_one_replay_though_a_line_is_slow_and_is_cut_twice() {
    let (_server, address) = serve(at_speed(600));
    let proxy = Proxy::new(address, 1..6);
    let mut left = Visitor::enter(proxy.address, None, Some(Strategy::Admiral));
    let mut right = Visitor::enter(address, left.code(), Some(Strategy::Spender));
    for generation in [100, 300] {
        run_until(&mut [&mut left, &mut right], |all| all[0].generation() > generation);
        proxy.cut();
        let is_held = |it: &Visitor| matches!(it.client.feed().unwrap().status.hold, Some(Hold::Away(Side::Left, _)));
        run_until(&mut [&mut left, &mut right], |all| is_held(all[1]) && !all[0].client.is_connected());
        assert_eq!(left.client.standing(), &Standing::Reconnecting);
        proxy.lead_to(address);
        run_until(&mut [&mut left, &mut right], |all| all[0].client.is_connected());
    }
    let mut watcher = Visitor::enter(address, left.code(), None);
    run_until(&mut [&mut left, &mut right, &mut watcher], |all| all.iter().all(|it| it.is_over()));
    assert!(left.replay() == right.replay() && left.replay() == watcher.replay());
    let timeline = Replay::from_json(&left.replay()).unwrap().timeline;
    let fired_late = |side| timeline.moves().iter().any(|it| it.side == side && it.is_shot() && it.generation > 300);
    assert!(!timeline.is_forfeited() && Side::BOTH.into_iter().all(fired_late));
}

#[test]
fn a_server_that_is_restarted_or_stopped_says_so_and_the_replay_so_far_is_kept() {
    let ((server, address), (_other, restarted)) = (serve(at_speed(200)), serve(at_speed(200)));
    let proxy = Proxy::new(address, 0..1);
    let mut left = Visitor::enter(proxy.address, None, Some(Strategy::Classic));
    let mut right = Visitor::enter(address, left.code(), Some(Strategy::Classic));
    run_until(&mut [&mut left, &mut right], |all| all[0].generation() > 100);
    proxy.lead_to(restarted);
    drop(server);
    run_until(&mut [&mut left, &mut right], |all| all.iter().all(|it| it.client.end().is_some()));
    for (visitor, cause) in [(left, "has been restarted"), (right, "has been stopped")] {
        assert!(visitor.client.end().unwrap().contains(cause), "{:?}", visitor.client.end());
        assert!(Replay::from_json(&visitor.replay()).unwrap().timeline.length() > 100);
    }
    assert!(Visitor::enter(address, None, None).client.end().unwrap().contains("no server is running there"));
}

#[test]
fn a_server_gives_only_codes_that_begin_with_its_letters() {
    let (_server, address) = serve(Options { letters: "KQ".into(), ..Options::default() });
    assert!((0..20).all(|_| Visitor::enter(address, None, None).code().unwrap().to_string().starts_with(['K', 'Q'])));
}

#[test]
fn a_page_that_loads_too_slowly_for_its_hello_or_before_its_network_is_back_returns_to_its_seat() {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use crate::room::{Arrival, Dial, Line};

    struct Mute(Box<dyn Line>);

    impl Line for Mute {
        fn send(&mut self, _: String) {}

        fn receive(&mut self) -> Option<Arrival> {
            self.0.receive()
        }
    }

    let (_server, address) = serve(at_speed(15));
    let proxy = Proxy::new(address, 0..1);
    let mut visitor = Visitor::enter(proxy.address, None, None);
    let (ticket, id) = (visitor.client.ticket().unwrap(), visitor.client.room().unwrap().1.id);
    let is_back = |visitor: &mut Visitor| {
        run_until(&mut [visitor], |all| all[0].client.room().is_some() || all[0].client.end().is_some());
        assert_eq!((visitor.client.end(), visitor.client.room().map(|(_, you)| you.id)), (None, Some(id)));
    };

    let (dial, is_first) = (socket::dial(), AtomicBool::new(true));
    let dial: Dial =
        Box::new(move |url| if is_first.swap(false, SeqCst) { Box::new(Mute(dial(url))) } else { dial(url) });
    visitor.client = Client::returning(dial, ticket.clone());
    thread::sleep(crate::server::limits::TIME_FOR_HELLO + Duration::from_secs(1));
    is_back(&mut visitor);

    proxy.cut();
    visitor.client = Client::returning(socket::dial(), ticket);
    let mut polls = 0..100;
    run_until(&mut [&mut visitor], |_| polls.next().is_none());
    proxy.lead_to(address);
    is_back(&mut visitor);
}
