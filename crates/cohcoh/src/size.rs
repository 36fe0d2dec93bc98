use std::fmt;

use input::{BadInput, Options};

const EXAMPLE: &str = "cohcoh:n=5,k=4";

/// The steps, as (rows, columns), along a row, a column and the two diagonals.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The side n of the board and the length k of a losing line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(crate) n: usize,
    pub(crate) k: usize,
}

impl Size {
    /// The side of the largest board.
    pub const LARGEST_N: usize = 100;

    /// A board with n from 1 to 100 and any k from 1.
    pub fn new(n: usize, k: usize) -> input::Result<Self> {
        Self::from_words(&n.to_string(), &k.to_string(), EXAMPLE)
    }

    /// Reads n and k. Errors show `example`.
    pub fn from_words(n: &str, k: &str, example: &str) -> input::Result<Self> {
        Ok(Self {
            n: input::whole("n", n, 1..=Self::LARGEST_N, example)?,
            k: input::whole("k", k, 1..=usize::MAX, example)?,
        })
    }

    /// Reads what follows `cohcoh:`.
    pub fn parse(text: &str) -> input::Result<Self> {
        let options = Options::parse(text, &["n", "k"], EXAMPLE)?;
        match (options.get("n"), options.get("k")) {
            (Some(n), Some(k)) => Self::from_words(n, k, EXAMPLE),
            _ => Err(BadInput::new("coh-coh needs both n and k", format!("write it as in {EXAMPLE}"))),
        }
    }

    /// The side of the board.
    pub fn n(self) -> usize {
        self.n
    }

    /// The length of a losing line.
    pub fn k(self) -> usize {
        self.k
    }

    /// Whether the board fits the fast [`Packed`](crate::Packed) grid.
    pub fn is_small(self) -> bool {
        self.n * (self.n + 1) <= 128
    }

    pub(crate) fn cells(self) -> usize {
        self.n * self.n
    }

    /// The cells from `cell`, which is left out, to the edge in steps of (`down`, `right`).
    #[inline]
    pub(crate) fn ray(self, cell: usize, (down, right): (isize, isize)) -> impl Iterator<Item = usize> {
        let room = |at: usize, step: isize| match step {
            0 => usize::MAX,
            1 => self.n - 1 - at,
            _ => at,
        };
        let length = room(cell / self.n, down).min(room(cell % self.n, right));
        let step = down * self.n as isize + right;
        (1..length as isize + 1).map(move |i| cell.wrapping_add_signed(i * step))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cohcoh:n={},k={}", self.n, self.k)
    }
}
