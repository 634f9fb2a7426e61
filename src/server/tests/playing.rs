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
