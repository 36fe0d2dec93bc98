use ratatui::{
    Frame,
    crossterm::event::{KeyEvent, MouseEvent},
};

use crate::theme::Theme;

/// One of the interface's pages.
pub(crate) trait Page {
    /// Lets time pass.
    fn tick(&mut self) {}
    fn draw(&mut self, frame: &mut Frame, theme: Theme);
    fn key(&mut self, key: KeyEvent);
    fn mouse(&mut self, mouse: MouseEvent);
    fn is_done(&self) -> bool;
}
