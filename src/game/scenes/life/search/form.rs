//! The rule and the soups of a new search, as typed.

use bevy_egui::egui::Ui;

use crate::{
    game::{scenes::life::soup::SoupForm, shell::prelude::*},
    search::Recipe,
    text::whole_number,
};

pub struct SearchForm {
    rule: String,
    size: String,
    soup: SoupForm,
}

impl SearchForm {
    pub fn of(recipe: Recipe) -> Self {
        Self { rule: recipe.rule.to_string(), size: recipe.size.to_string(), soup: SoupForm::of(recipe.soup) }
    }

    /// Shows the fields, and returns their recipe if they all make sense.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Recipe> {
        let size = |text: &str| whole_number(text, Recipe::SIZES);
        ui.field("Rule to search", &mut self.rule, "Such as B3/S23 or HighLife", Recipe::parse_rule);
        ui.field("Size", &mut self.size, "The side of each soup, in cells", size);
        let soup = self.soup.show(ui)?;
        Some(Recipe { rule: Recipe::parse_rule(&self.rule).ok()?, size: size(&self.size).ok()?, soup })
    }
}
