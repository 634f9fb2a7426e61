//! An AI or a bot in a room's seat. It decides here, and its moves go to the server as orders.

use std::task::Poll;

use super::{Client, MatchId, News, Order, Request};
use crate::duel::{DuelState, Move, Player, PlayerTurn, Ruling, Side, judge, must_answer_contact};

/// A player that is further behind the server than this many generations is not asked until it has caught up.
const MOST_LAG: u32 = 8;

/// One program in one match.
pub struct Program<'a> {
    pub id: MatchId,
    side: Side,
    player: Box<dyn Player + 'a>,
    /// The generation that the player has come to, and whether it has been asked there.
    state: DuelState,
    was_asked: bool,
    /// The move that the server has neither played nor dropped. The player is not asked meanwhile.
    outstanding: Option<Move>,
    /// What the player will be told of its answer in this generation, if that was illegal.
    refusal: Option<Ruling>,
    told_reflexes: Option<bool>,
    has_resigned: bool,
}

impl<'a> Program<'a> {
    /// Returns `None` unless the client plays in its feed's match.
    pub fn new(client: &Client, player: impl FnOnce() -> Box<dyn Player + 'a>) -> Option<Self> {
        let (feed, side) = (client.feed()?, client.side()?);
        Some(Self {
            id: feed.id,
            side,
            player: player(),
            state: feed.timeline.at(0),
            was_asked: false,
            outstanding: None,
            refusal: None,
            told_reflexes: None,
            has_resigned: false,
        })
    }

    /// Why the player could not go on, if it could not.
    pub fn failure(&self) -> Option<String> {
        self.player.forfeit()
    }

    pub fn hear(&mut self, news: &News) {
        match news {
            News::Welcomed => (self.outstanding, self.told_reflexes, self.has_resigned) = (None, None, false),
            News::Dropped(..) => self.outstanding = None,
            News::Reaction(..) | News::Refused(_) => {}
        }
    }

    /// Asks the player once or takes it one generation on. Returns false if it is waiting for the server.
    pub fn step(&mut self, client: &mut Client) -> bool {
        let Some(feed) = client.feed().filter(|feed| feed.id == self.id) else { return false };
        let lag = feed.timeline.length().saturating_sub(self.state.position().generation());
        let may_ask = lag <= MOST_LAG && self.outstanding.is_none() && !feed.is_over() && client.is_connected();
        if may_ask && !std::mem::replace(&mut self.was_asked, true) {
            self.ask_player(client);
        } else if lag > 0 {
            let events = feed.timeline.retrace(&mut self.state);
            let own = events.iter().filter_map(|event| event.played()).find(|played| played.side == self.side);
            self.outstanding.take_if(|action| own.is_some_and(|played| played.action == *action));
            let ruling = self.refusal.take().or(own.map(|played| Ruling::Allowed(played.action)));
            self.player.hear(ruling.unwrap_or(Ruling::Passed), self.state.position(), self.side);
            self.was_asked = false;
        } else {
            return false;
        }
        true
    }

    fn ask_player(&mut self, client: &mut Client) {
        let (position, side) = (self.state.position(), self.side);
        let answer = self.player.answer(PlayerTurn { position, side, chance: self.state.player_stream(side) });
        let has_reflexes = self.player.has_reflexes();
        if self.told_reflexes.replace(has_reflexes) != Some(has_reflexes) {
            client.ask(Request::Reflexes(has_reflexes));
        }
        if self.player.forfeit().is_some() && !std::mem::replace(&mut self.has_resigned, true) {
            client.ask(Request::Resign);
        }
        let Poll::Ready(Some(action)) = answer else { return };
        match (action, judge(position, side, action)) {
            (_, Err(refusal)) => self.refusal = Some(Ruling::Refused(action, refusal)),
            // The server drops this block itself, and on time.
            (Move::Block(_), _) if has_reflexes && must_answer_contact(position, side) => {}
            _ => {
                self.outstanding = Some(action);
                client.order(if let Move::Fire(shot) = action {
                    Order::Arm(Some(shot))
                } else {
                    Order::Place(Some(action))
                });
            }
        }
    }
}
