//! A match on the server: its numbered events, and all that makes it wait.

use std::{mem, time::Duration};

use super::{
    limits::{COUNTDOWN, OLDEST_ORDER, TIME_OUT},
    pace::Pace,
    seat::Seat,
};
use crate::{
    duel::{MatchEvent, PerSide, Side, Timeline, play_generation},
    room::{Event, Forfeit, Hold, Kind, Order, Outcome, Status, Terms},
};

pub struct HostedMatch {
    pub events: Vec<Event>,
    pub status: Status,
    pub cores: PerSide<u8>,
    /// It is dropped at the end, when the events are all that is needed.
    pub play: Option<Box<Play>>,
}

pub struct Play {
    timeline: Timeline,
    pub seats: PerSide<Seat>,
    countdown: Duration,
    time_out: Option<(Side, Duration)>,
    was_held: bool,
}

impl HostedMatch {
    /// The terms must have been checked.
    pub fn new(terms: Terms, seats: PerSide<Seat>) -> Self {
        let timeline = Timeline::new(terms.opening().expect("the room has checked the arena and the fleets"));
        let mut play = Play { timeline, seats, countdown: Duration::ZERO, time_out: None, was_held: false };
        play.countdown = play.full_countdown();
        let (status, cores) = (play.status(play.counting_down()), play.cores());
        Self { events: vec![Event::Began(Box::new(terms))], status, cores, play: Some(Box::new(play)) }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(&Event::Ended(outcome)) = self.events.last() { Some(outcome) } else { None }
    }

    pub fn tick(&mut self, pace: Pace, is_present: PerSide<bool>) {
        let Some(play) = &mut self.play else { return };
        let hold = play.hold(pace, PerSide::from_fn(|side| is_present[side] || play.seats[side].is_automatic()));
        for _ in 0..if hold.is_none() { pace.generations_in_a_tick() } else { 0 } {
            let PerSide { left, right } = &mut play.seats;
            let std::task::Poll::Ready(events) = play_generation(&mut play.timeline, PerSide { left, right }) else {
                unreachable!("a seat always answers at once")
            };
            let moves = events.iter().filter_map(MatchEvent::played);
            self.events.extend(moves.map(|played| Event::Moved(played.generation, played.side, played.action)));
            if play.timeline.verdict().is_some() {
                break;
            }
        }
        (self.status, self.cores) = (play.status(hold), play.cores());
        if let Some(verdict) = play.timeline.verdict() {
            let forfeits =
                PerSide::from_fn(|side| play.timeline.forfeits()[side].as_ref().and(play.seats[side].forfeit));
            let outcome = Outcome { winner: verdict.winner(), generations: play.timeline.length(), forfeits };
            self.events.push(Event::Ended(outcome));
            self.play = None;
        }
    }
}

impl Play {
    /// `seen` is the latest generation that its giver had.
    pub fn order(&mut self, side: Side, order: Order, seen: u32, pace: Pace) -> Result<(), String> {
        if self.seats[side].is_automatic() {
            return Err("your design is playing this match".to_owned());
        }
        let position = self.timeline.latest().position();
        self.seats[side].clear_for(order);
        let Some(action) = order.action() else { return Ok(()) };
        let age = position.generation().checked_sub(seen).ok_or("it is for a generation that has not come")?;
        if age > pace.generations_in(OLDEST_ORDER) {
            return Err("it took too long to arrive".to_owned());
        }
        self.seats[side].take(action, position, side).map_err(|refusal| refusal.to_string())
    }

    /// Begins a time-out for a side, or ends its own.
    pub fn switch_time_out(&mut self, side: Side) -> Result<(), String> {
        match self.time_out {
            Some((caller, _)) if caller == side => self.time_out = None,
            Some(_) => return Err("only whoever called a time-out can end it".to_owned()),
            None if self.seats[side].time_outs == 0 => return Err("you have no time-outs left".to_owned()),
            None => {
                (self.seats[side].time_outs, self.time_out) = (self.seats[side].time_outs - 1, Some((side, TIME_OUT)))
            }
        }
        Ok(())
    }

    /// Runs the timers for one tick. A forfeit lifts any hold, since it takes effect with the next generation.
    fn hold(&mut self, pace: Pace, is_present: PerSide<bool>) -> Option<Hold> {
        if self.is_forfeited() {
            return None;
        }
        self.time_out.take_if(|(_, left)| !pace.run_down(left));
        if let Some((side, left)) = self.time_out {
            self.was_held = true;
            return Some(Hold::TimeOut(side, whole_seconds(left)));
        } else if pace.run_down(&mut self.countdown) {
            return Some(Hold::Countdown(whole_seconds(self.countdown)));
        } else if !is_present.left || !is_present.right {
            return self.wait_for_absent(pace, is_present);
        } else if mem::take(&mut self.was_held) {
            self.countdown = self.full_countdown();
        }
        self.counting_down()
    }

    fn wait_for_absent(&mut self, pace: Pace, is_present: PerSide<bool>) -> Option<Hold> {
        // The countdown after an absence is charged for too, or a side could stall by coming and going.
        let charge = if mem::replace(&mut self.was_held, true) { Duration::ZERO } else { self.full_countdown() };
        let absent = Side::BOTH.into_iter().filter(|&side| !is_present[side]);
        for side in absent.clone() {
            let seat = &mut self.seats[side];
            seat.grace = seat.grace.saturating_sub(charge);
            seat.forfeit = (!pace.run_down(&mut seat.grace)).then_some(Forfeit::Away);
        }
        let side = absent.min_by_key(|&side| self.seats[side].grace).filter(|_| !self.is_forfeited())?;
        Some(Hold::Away(side, whole_seconds(self.seats[side].grace)))
    }

    fn is_forfeited(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.seats[side].forfeit.is_some())
    }

    /// Programs need no time to look at the board.
    fn full_countdown(&self) -> Duration {
        let has_person = Side::BOTH.iter().any(|&side| self.seats[side].kind == Kind::Person);
        if has_person { COUNTDOWN } else { Duration::ZERO }
    }

    fn counting_down(&self) -> Option<Hold> {
        (!self.countdown.is_zero()).then(|| Hold::Countdown(whole_seconds(self.countdown)))
    }

    fn status(&self, hold: Option<Hold>) -> Status {
        let time_outs = PerSide::from_fn(|side| self.seats[side].time_outs);
        Status { generation: self.timeline.length(), hold, time_outs }
    }

    fn cores(&self) -> PerSide<u8> {
        PerSide::from_fn(|side| self.timeline.latest().position().standing_cores(side).count() as u8)
    }
}

fn whole_seconds(time: Duration) -> u32 {
    (time.as_secs_f32().ceil() as u32).max(1)
}
