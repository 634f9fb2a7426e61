//! What is drawn along the timeline. All that is the left side's stands above its middle, and the right side's below.

use bevy_egui::egui::{Color32, Mesh, Painter, Rect, Shape, Vec2, pos2, vec2};

use crate::{
    duel::Side,
    game::{
        scenes::duel::matches::{Match, Story},
        shell::prelude::*,
    },
};

/// The width of a column of supplies and the height of a full one, in points.
const SUPPLY: Vec2 = vec2(2.0, 7.0);

pub const LEGEND: &str = "The middle has a tick for each shot, and the edges show what each side had left to block \
                          with. From the diamond on, the winner had more cores to spare.";

pub struct Track<'a> {
    pub painter: &'a Painter,
    pub rect: Rect,
    /// The generations that it has room for.
    pub span: u32,
}

impl Track<'_> {
    pub fn paint(&self, game: &Match, story: Option<&Story>) {
        let palette = self.painter.ctx().palette();
        if let Some(story) = story {
            self.odds(story, game.timeline().length(), palette);
            self.supplies(story, palette);
        }
        self.moves(game, palette);
        let middle = self.rect.center().y;
        if let Some(x) = game.timeline().ahead_from().map(|generation| self.x(generation)) {
            let corners = [(0.0, -7.0), (5.0, 0.0), (0.0, 7.0), (-5.0, 0.0)].map(|(dx, dy)| pos2(x + dx, middle + dy));
            self.painter.add(Shape::convex_polygon(corners.to_vec(), palette.warning, (1.5, palette.ground)));
        }
        if let Some(verdict) = game.timeline().verdict() {
            self.painter.circle(self.rect.right_center(), 6.0, palette.of_owner(verdict.winner()), (1.5, palette.text));
        }
    }

    fn x(&self, generation: u32) -> f32 {
        self.rect.left() + self.rect.width() * generation as f32 / self.span as f32
    }

    /// Paints a column for each estimate, from the middle towards whoever is ahead.
    fn odds(&self, story: &Story, length: u32, palette: &Palette) {
        let (mut mesh, middle) = (Mesh::default(), self.rect.center().y);
        let reach = self.rect.height() - 2.0 * (SUPPLY.y + 2.0);
        let mut until = length;
        for (generation, left) in story.odds.iter().flat_map(|odds| odds.history().rev()) {
            let column = Rect::from_two_pos(
                pos2(self.x(generation), middle),
                pos2(self.x(until), middle - reach * (left - 0.5)),
            );
            mesh.add_colored_rect(
                column,
                palette.faded(palette.teams[if left > 0.5 { Side::Left } else { Side::Right }], 0.7),
            );
            until = generation;
        }
        self.painter.add(mesh);
    }

    /// Paints each side's stock along its edge. Where a side has nothing, there is a gap.
    fn supplies(&self, story: &Story, palette: &Palette) {
        let (mut mesh, supplies) = (Mesh::default(), story.chronicle.supplies());
        let columns = (self.rect.width() / SUPPLY.x) as usize;
        for column in 0..columns {
            let Some(shares) = supplies.get(column * self.span as usize / columns) else { break };
            let x = self.rect.left() + column as f32 * SUPPLY.x;
            for (side, edge, way) in
                [(Side::Left, self.rect.top() + 1.0, 1.0), (Side::Right, self.rect.bottom() - 1.0, -1.0)]
            {
                let bar = Rect::from_two_pos(pos2(x, edge), pos2(x + SUPPLY.x, edge + way * SUPPLY.y * shares[side]));
                mesh.add_colored_rect(bar, palette.faded(palette.teams[side], 0.45));
            }
        }
        self.painter.add(mesh);
    }

    /// Paints a tick for each shot or, while a fall is explained, for each move that the explanation names.
    fn moves(&self, game: &Match, palette: &Palette) {
        let mut mesh = Mesh::default();
        let mut tick = |generation, side, reach: f32, colour: Color32| {
            let foot = pos2(self.x(generation).round(), self.rect.center().y);
            let tip = foot + vec2(1.0, if side == Side::Left { -reach } else { reach });
            mesh.add_colored_rect(Rect::from_two_pos(foot, tip), colour);
        };
        match game.downfall() {
            Some(downfall) => {
                downfall.moves.iter().for_each(|played| tick(played.generation, played.side, 13.0, palette.warning))
            }
            None => {
                let shots = game.timeline().moves().iter().filter(|played| played.is_shot());
                shots.for_each(|played| tick(played.generation, played.side, 4.0, palette.teams[played.side]));
            }
        }
        self.painter.add(mesh);
    }
}
