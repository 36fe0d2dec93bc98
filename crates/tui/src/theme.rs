//! Colours. The sides are light yellow and dark blue, which differ under every kind of colour
//! blindness, and nothing is told by colour alone.

use ratatui::{
    style::{Color, Style},
    text::{Line, Span},
};
use search::Side;

#[derive(Clone, Copy)]
pub(crate) struct Theme {
    pub(crate) coloured: bool,
}

impl Theme {
    pub(crate) fn from_environment() -> Self {
        Self { coloured: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) }
    }

    fn paint(self, foreground: u8, background: u8, without_colour: Style) -> Style {
        if self.coloured {
            Style::new().fg(Color::Indexed(foreground)).bg(Color::Indexed(background))
        } else {
            without_colour
        }
    }

    pub(crate) fn piece(self, side: Side) -> Style {
        match side {
            Side::First => self.paint(16, 222, Style::new().reversed()).bold(),
            Side::Second => self.paint(231, 26, Style::new()).bold(),
        }
    }

    pub(crate) fn neutral(self) -> Style {
        self.paint(16, 246, Style::new())
    }

    pub(crate) fn empty(self) -> Style {
        self.paint(244, 236, Style::new())
    }

    pub(crate) fn target(self) -> Style {
        self.paint(159, 239, Style::new())
    }

    /// What lies between the squares.
    pub(crate) fn board(self) -> Style {
        self.paint(250, 233, Style::new())
    }

    /// What lies between the squares that decided the game.
    pub(crate) fn decisive(self) -> Style {
        self.paint(16, 201, Style::new())
    }

    /// A Tetris shape's usual colour.
    pub(crate) fn shape(self, shape: usize) -> Style {
        if self.coloured {
            Style::new().fg(Color::Indexed([44, 203, 220, 69, 171, 77, 208][shape]))
        } else {
            Style::new()
        }
    }

    pub(crate) fn error(self) -> Style {
        if self.coloured { Style::new().fg(Color::Indexed(202)).bold() } else { Style::new().bold() }
    }
}

/// A row of keys, each with what it does.
pub(crate) fn key_line(keys: &[(&'static str, &'static str)]) -> Line<'static> {
    let spans = keys.iter().flat_map(|&(key, action)| {
        [Span::styled(key, Style::new().bold()), Span::styled(format!(" {action}  "), Style::new().dim())]
    });
    Line::from_iter(spans)
}
