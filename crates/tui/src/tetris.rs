//! The page of animated Tetris.

use std::time::Instant;

use ratatui::{
    Frame,
    crossterm::event::{KeyCode, KeyEvent, MouseEvent},
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
    widgets::{Block, Clear, Paragraph, Wrap},
};
use session::LiveGame;
use tetris::{Cell, Command, Deal, SHAPE_LETTERS, WIDTH};

use crate::{
    page::Page,
    theme::{Theme, key_line},
};

const WELL_WIDTH: u16 = 2 * WIDTH as u16 + 2;
const PANEL_WIDTH: u16 = 34;
const BAR_WIDTH: f32 = 22.0;

pub(crate) struct TetrisPage<'a> {
    game: &'a mut LiveGame,
    high_score: u64,
    last_tick: Instant,
    /// Set when the page is done: whether another game is wanted.
    pub(crate) again: Option<bool>,
}

fn row(cells: &[Cell], theme: Theme, empty: &'static str) -> Line<'static> {
    Line::from_iter(cells.iter().map(|cell| match *cell {
        Cell::Empty => empty.dark_gray(),
        Cell::Settled(shape) | Cell::Falling(shape) => Span::styled("██", theme.shape(shape)),
        Cell::Shadow(shape) => Span::styled("░░", theme.shape(shape)),
    }))
}

impl<'a> TetrisPage<'a> {
    pub(crate) fn new(game: &'a mut LiveGame, high_score: u64) -> Self {
        Self { game, high_score, last_tick: Instant::now(), again: None }
    }

    /// A well that is taller than the window scrolls with the falling piece.
    fn draw_well(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        let (well, room) = (self.game.well(), usize::from(area.height - 2));
        let lobby = well.len() - self.game.terms().rules.height;
        let piece = well.iter().position(|row| row.iter().any(|cell| matches!(cell, Cell::Falling(_))));
        let first = piece.unwrap_or(0).min(well.len() - room);
        let rows = well
            .iter()
            .enumerate()
            .skip(first)
            .map(|(index, cells)| row(cells, theme, if index < lobby { "  " } else { " ·" }));
        frame.render_widget(Paragraph::new(Vec::from_iter(rows)).block(Block::bordered()), area);
        let notice = match () {
            () if self.game.is_over() => "Game over",
            () if self.game.is_paused => "Paused",
            () => return,
        };
        let banner = area.centered(Constraint::Length(15), Constraint::Length(3));
        frame.render_widget(Clear, banner);
        frame.render_widget(Paragraph::new(notice.bold()).centered().block(Block::bordered()), banner);
    }

    fn panel(&self, theme: Theme) -> Vec<Line<'static>> {
        let (tally, terms) = (self.game.tally(), self.game.terms());
        let figure = |label: &str, value: String| Line::from(vec![format!("{label:12}").dim(), value.bold()]);
        let title = if terms.deal == Deal::Adversarial { "Tetris against the adversary" } else { "Tetris" };
        let mut lines = vec![
            Line::from(title.bold()),
            figure("Score", tally.rows.to_string()),
            figure("High score", self.high_score.max(tally.rows).to_string()),
            figure("Pieces", tally.pieces.to_string()),
        ];
        lines.extend(self.game.is_watched().then(|| figure("Speed", format!("{}×", self.game.speed()))));
        if terms.rules.preview {
            let preview = self.game.preview();
            lines.extend([Line::default(), Line::from("Next".dim())]);
            lines.extend(
                (0..4).map(|index| {
                    preview.get(index).map_or_else(Line::default, |cells| row(cells, theme, "  "))
                }),
            );
        }
        if let Some(belief) = self.game.belief() {
            lines.extend([Line::default(), Line::from("Its estimate of the deal".dim())]);
            lines.extend(belief.chances().into_iter().enumerate().map(|(shape, chance)| {
                let bar = Span::styled("■".repeat((BAR_WIDTH * chance).round() as usize), theme.shape(shape));
                Line::from(vec![format!("{} {:3.0}% ", SHAPE_LETTERS[shape], 100.0 * chance).into(), bar])
            }));
            lines.extend(
                belief
                    .suspects_adversary()
                    .then(|| Line::styled("It has noticed the adversary.", theme.error())),
            );
        }
        lines.extend(
            self.game.failure().map(|failure| Line::styled(input::printable(failure), theme.error())),
        );
        lines
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        match () {
            () if self.game.is_over() => &[("r", "play again"), ("q", "quit")],
            () if self.game.is_watched() => &[("+ -", "speed"), ("p", "pause"), ("q", "quit")],
            () => &[
                ("b m", "move"),
                ("n", "turn"),
                ("↓", "lower"),
                ("space", "drop"),
                ("p", "pause"),
                ("q", "quit"),
            ],
        }
    }
}

impl Page for TetrisPage<'_> {
    fn tick(&mut self) {
        let now = Instant::now();
        self.game.advance(now - std::mem::replace(&mut self.last_tick, now));
    }

    fn draw(&mut self, frame: &mut Frame, theme: Theme) {
        let well_height = self.game.well().len() as u16 + 2;
        let whole = frame.area().centered(
            Constraint::Length(WELL_WIDTH + 3 + PANEL_WIDTH),
            Constraint::Length(well_height.max(22) + 1),
        );
        let [main, keys] = whole.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
        let [well, panel] = main.layout(&Layout::horizontal([WELL_WIDTH, PANEL_WIDTH]).spacing(3));
        self.draw_well(frame, Rect { height: well.height.min(well_height), ..well }, theme);
        frame.render_widget(Paragraph::new(self.panel(theme)).wrap(Wrap { trim: false }), panel);
        frame.render_widget(key_line(self.keys()), keys);
    }

    fn key(&mut self, key: KeyEvent) {
        let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        match code {
            KeyCode::Char('b') | KeyCode::Left => self.game.press(Command::Left),
            KeyCode::Char('m') | KeyCode::Right => self.game.press(Command::Right),
            KeyCode::Char('n') | KeyCode::Up => self.game.press(Command::Turn),
            KeyCode::Down => self.game.press(Command::Tick),
            KeyCode::Char(' ') => self.game.press(Command::Drop),
            KeyCode::Char('p') => self.game.is_paused ^= true,
            KeyCode::Char('+' | '=') => self.game.change_speed(1),
            KeyCode::Char('-') => self.game.change_speed(-1),
            KeyCode::Char('r') if self.game.is_over() => self.again = Some(true),
            KeyCode::Char('q') | KeyCode::Esc => self.again = Some(false),
            _ => {}
        }
    }

    fn mouse(&mut self, _: MouseEvent) {}

    fn is_done(&self) -> bool {
        self.again.is_some()
    }
}
