//! A scene's plot: small in its panel, large on a card, and saved as a picture or as CSV.

mod axis;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, RichText, Ui, vec2};
use egui_plot::{AxisHints, HoverPosition, Line, Plot, Points};

pub use self::axis::Axis;
use super::{files::save_as::SaveAs, pictures::TakePicture, prelude::*};
use crate::files::FileKind;

pub fn plugin(app: &mut App) {
    app.init_resource::<Chart>().add_overlay(Overlay::Plot, show_card);
}

/// The data to plot. The scene on show keeps it up to date.
#[derive(Resource, Default)]
pub struct Chart {
    pub title: &'static str,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<PlotLine>,
    /// The text to show while there is nothing to draw.
    pub hint: &'static str,
}

pub struct PlotLine {
    pub name: String,
    pub colour: Color32,
    pub style: PlotStyle,
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum PlotStyle {
    /// A line, which is grey across a wide gap between points since nothing is known there.
    Line,
    /// Dots of this radius.
    Dots(f32),
}

impl Chart {
    /// Shows the plot at the size for a side panel, with a button that enlarges it.
    pub fn show_small(&self, ui: &mut Ui, actions: &mut Actions, height: f32) {
        let plot = self.plot(ui, "small", height, 12.0);
        let side = ui.target(30.0);
        let corner = egui::Rect::from_min_size(plot.right_top() + vec2(-side - 4.0, 4.0), vec2(side, side));
        let mut corner = ui.new_child(egui::UiBuilder::new().max_rect(corner));
        if corner.icon_button(icon::ARROWS_OUT, "Enlarge or save the plot").clicked() {
            actions.trigger(Show(Overlay::Plot));
        }
        self.legend(ui, 12.0);
    }

    /// Writes one row for each point. If there are several series, the first column names the series.
    pub fn to_csv(&self) -> Vec<u8> {
        let first_column = usize::from(self.series.len() < 2);
        let header = ["Series", self.x.title, self.y.title].map(str::to_owned);
        let rows = self
            .series
            .iter()
            .flat_map(|series| series.points.iter().map(|[x, y]| [series.name.clone(), x.to_string(), y.to_string()]));
        crate::table::to_csv(std::iter::once(header).chain(rows).map(|row| row.into_iter().skip(first_column)))
    }

    /// Draws the plot, and returns the rectangle inside the axes.
    fn plot(&self, ui: &mut Ui, name: &str, height: f32, text_size: f32) -> egui::Rect {
        let (palette, x, y) = (ui.palette(), self.x, self.y);
        let hints = |hints: AxisHints<'static>, axis: Axis| {
            let title = RichText::new(axis.heading()).font(regular(text_size + 1.0)).color(palette.faint);
            hints.label(title).label_spacing(8.0..=9.0).formatter(move |mark, _| axis.tick(mark.value))
        };
        let plot = Plot::new(name)
            .height(height)
            .min_size(vec2(10.0, 10.0))
            .sense(egui::Sense::hover())
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_axis_zoom_drag(false)
            .grid_color(palette.line)
            .custom_x_axes(vec![hints(AxisHints::new_x(), x)])
            .custom_y_axes(vec![hints(AxisHints::new_y(), y)])
            .x_grid_spacer(move |input| x.marks(&input, 9.0))
            .y_grid_spacer(move |input| y.marks(&input, 3.0))
            .label_formatter(move |hover| {
                let (name, [across, up]) = match hover {
                    HoverPosition::NearDataPoint { plot_name, position, .. } => (*plot_name, [position.x, position.y]),
                    HoverPosition::Elsewhere { position } => self.point_on_line(position.x)?,
                };
                Some(format!("{name}\n{}\n{}", x.reading(across), y.reading(up)))
            });
        let shown = ui.scope(|ui| {
            ui.style_mut().text_styles.insert(egui::TextStyle::Body, regular(text_size));
            // Disable the plot while Tab is pressed, or the focus would stop on its axes, which do nothing.
            if ui.input(|input| input.key_pressed(egui::Key::Tab)) {
                ui.visuals_mut().disabled_alpha = 1.0;
                ui.disable();
            }
            plot.show(ui, |plot| {
                plot.set_plot_bounds_x(x.with_margins());
                plot.set_plot_bounds_y(y.with_margins());
                for PlotLine { name, colour, style, points } in &self.series {
                    match *style {
                        PlotStyle::Line => {
                            let runs: Vec<_> = x.unbroken_runs(points).collect();
                            for run in &runs {
                                plot.line(Line::new(name, run.to_vec()).color(*colour).width(1.5));
                            }
                            for [before, after] in runs.array_windows() {
                                let gap = Line::new(name, vec![before[before.len() - 1], after[0]]);
                                // Dashes would take memory without limit for a point that is far off the plot.
                                plot.line(gap.color(palette.faint).width(0.6));
                            }
                        }
                        PlotStyle::Dots(radius) => plot
                            .points(Points::new(name, points.clone()).color(*colour).radius(radius * text_size / 12.0)),
                    }
                }
            })
        });
        let inside = *shown.inner.transform.frame();
        if self.series.iter().all(|series| series.points.len() < 2) {
            ui.painter().text(inside.center(), egui::Align2::CENTER_CENTER, self.hint, regular(13.0), palette.faint);
        }
        inside
    }

    /// Returns the line's name and its point nearest to `x`. The pointer's own position would look like a measurement.
    fn point_on_line(&self, x: f64) -> Option<(&str, [f64; 2])> {
        let line = self.series.iter().find(|series| series.style == PlotStyle::Line)?;
        let nearest = line.points.iter().min_by(|a, b| (a[0] - x).abs().total_cmp(&(b[0] - x).abs()))?;
        Some((&line.name, *nearest))
    }

    fn legend(&self, ui: &mut Ui, text_size: f32) {
        if self.series.len() < 2 {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 0.0);
            ui.spacing_mut().interact_size.y = text_size + 5.0;
            for series in &self.series {
                let mark = if series.style == PlotStyle::Line { "—" } else { "●" };
                let text = RichText::new(format!("{mark} {}", series.name)).font(regular(text_size));
                ui.add(egui::Label::new(text.color(series.colour)).extend());
            }
        });
    }
}

fn show_card(mut screen: Screen, chart: Res<Chart>) {
    let window = screen.context().viewport_rect().size();
    screen.overlay("Plot", (window.x - 140.0).clamp(200.0, 1000.0), |ui, actions| {
        let picture = ui.vertical(|ui| {
            ui.label(RichText::new(chart.title).font(bold(16.0)));
            chart.plot(ui, "large", (window.y - 250.0).min(window.x).max(100.0), 14.0);
            chart.legend(ui, 14.0);
        });
        let file_stem = chart.title.to_lowercase().replace(' ', "-");
        ui.add_space(6.0);
        ui.row(|ui| {
            let save_picture = ui.tool(icon::CAMERA, "Save as a picture", false, "The plot alone, as a PNG");
            ui.focus_by_default(&save_picture);
            if save_picture.clicked() {
                let part = Some(picture.response.rect.expand2(vec2(10.0, 6.0)));
                actions.trigger(TakePicture { file_stem: file_stem.clone(), part, then_show: Overlay::Plot });
            }
            if ui.tool(icon::TABLE, "Save the figures", false, "Every point, as CSV for a spreadsheet").clicked() {
                let csv = chart.to_csv();
                let save = SaveAs::new("Save the figures", &file_stem, FileKind::CSV, move |_| Ok(csv.clone()));
                actions.trigger(save.and_then_show(Overlay::Plot));
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_reads_the_nearest_count() {
        let points = vec![[0.0, 5.0], [10.0, 116.0]];
        let line = PlotLine { name: "Live cells".to_owned(), colour: Color32::WHITE, style: PlotStyle::Line, points };
        assert_eq!(Chart::default().point_on_line(7.0), None);
        assert_eq!(Chart { series: vec![line], ..default() }.point_on_line(7.0), Some(("Live cells", [10.0, 116.0])));
    }
}
