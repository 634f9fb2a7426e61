//! The room that the game is in. It goes on in every scene.

use std::sync::Arc;

use bevy::{platform::time::Instant, prelude::*};

use crate::{
    duel::{Move, design::Design},
    game::{platform::system::hosting::Hosting, shell::prelude::*},
    room::{Client, Invite, MatchId, News, Request, ServerAddress},
};

pub fn plugin(app: &mut App) {
    app.add_observer(|ask: On<Ask>, mut attendance: If<ResMut<Attendance>>| {
        if let Request::Design(design) = &ask.0 {
            attendance.design = design.clone().map(Arc::from);
        }
        attendance.client.ask(ask.0.clone());
    });
}

#[derive(Resource)]
pub struct Attendance {
    pub client: Client,
    /// The server, if it runs in this game.
    pub hosting: Option<Hosting>,
    /// Which of the host's addresses is given to others.
    pub address_index: usize,
    /// The design that the server was last asked to play for the user.
    pub design: Option<Arc<Design>>,
    /// The match that was last put on show.
    pub(super) shown: Option<MatchId>,
    /// Whether a player wants to watch other matches until their own next one.
    pub(super) is_spectating: bool,
    /// The match that the user turned to, which is shown to its end.
    pub(super) picked: Option<MatchId>,
    polled_at: Instant,
}

/// On a match that is one of the room's.
#[derive(Component)]
pub struct OnlineMatch(pub MatchId);

#[derive(Event)]
pub struct Ask(pub Request);

/// The line has opened, or opened again.
#[derive(Event)]
pub struct Welcomed;

/// The server will not carry out an order, for this reason.
#[derive(Event)]
pub struct Dropped(pub Move, pub String);

impl Attendance {
    pub fn new(client: Client, hosting: Option<Hosting>) -> Self {
        let polled_at = Instant::now();
        Self {
            client,
            hosting,
            address_index: 0,
            design: None,
            shown: None,
            is_spectating: false,
            picked: None,
            polled_at,
        }
    }

    /// The server's address, as others should type it.
    pub fn address(&self) -> &ServerAddress {
        let on_network = self.hosting.iter().flat_map(Hosting::on_network);
        on_network.cycle().nth(self.address_index).unwrap_or(self.client.server())
    }

    /// `site` is the page's own address, in a browser.
    pub fn link(&self, site: Option<&ServerAddress>) -> Option<String> {
        Some(Invite::link(site.unwrap_or(self.address()), self.address(), self.client.code()?))
    }

    /// Whether other people would lose their game if this one closed.
    pub fn has_guests(&self) -> bool {
        let mut others =
            self.client.room().into_iter().flat_map(|(room, you)| room.members.iter().filter(|it| it.id != you.id));
        self.hosting.is_some() && others.any(|member| !member.has_left)
    }
}

/// A line's silence is measured by the wall clock, since the server knows nothing of this game's frames.
pub fn poll(mut commands: Commands, mut attendance: If<ResMut<Attendance>>) {
    let elapsed = std::mem::replace(&mut attendance.polled_at, Instant::now()).elapsed();
    for news in attendance.client.poll(elapsed) {
        match news {
            News::Welcomed => commands.trigger(Welcomed),
            News::Dropped(action, reason) => commands.trigger(Dropped(action, reason)),
            News::Refused(reason) => commands.trigger(Notice::problem(reason).about("room")),
            News::Reaction(member, reaction) => {
                let name = attendance.client.room().map(|(room, _)| room.name_of(member)).unwrap_or_default();
                commands.trigger(Notice::news(format!("{name}: {reaction}")).about("reaction"));
            }
        }
    }
}
