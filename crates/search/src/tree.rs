use input::{BadInput, quoted};

use crate::{Evaluator, Game, Move, Outcome, Score, Side};

#[derive(Clone, Debug)]
enum Node {
    Leaf(i32),
    Inner(Vec<usize>),
}

/// A game tree copied from a textbook, with the first player's values at its leaves.
///
/// A leaf repeats itself as its only child, so any depth that reaches all leaves gives the value.
#[derive(Clone, Debug)]
pub struct TreeGame {
    nodes: Vec<Node>,
    current: usize,
    plies: usize,
}

impl TreeGame {
    /// Reads nested brackets, as in `((3 12 8) (2 4 6))`.
    pub fn parse(text: &str) -> input::Result<Self> {
        let refuse = |cause: String| BadInput::new(cause, "write a tree as in ((3 12 8) (2 4 6))");
        let (mut nodes, mut open) = (Vec::new(), vec![Vec::new()]);
        for word in text.replace('(', " ( ").replace(')', " ) ").split_whitespace() {
            nodes.push(match word {
                "(" => {
                    open.push(Vec::new());
                    continue;
                }
                ")" => Node::Inner(
                    open.pop().filter(|list| !list.is_empty()).ok_or(refuse("a node is empty".into()))?,
                ),
                _ => {
                    Node::Leaf(word.parse().map_err(|_| refuse(format!("{} is not a number", quoted(word))))?)
                }
            });
            open.last_mut().ok_or(refuse("a bracket closes nothing".into()))?.push(nodes.len() - 1);
        }
        match &open[..] {
            [roots] if roots.len() == 1 => Ok(Self { nodes, current: roots[0], plies: 0 }),
            _ => Err(refuse("the text is not one whole tree".into())),
        }
    }

    fn children(&self) -> &[usize] {
        match &self.nodes[self.current] {
            Node::Inner(children) => children,
            Node::Leaf(_) => std::slice::from_ref(&self.current),
        }
    }
}

impl Game for TreeGame {
    type Undo = usize;

    fn side_to_move(&self) -> Side {
        Side::after(self.plies)
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend((0..self.children().len() as u16).map(Move));
    }

    fn most_moves(&self) -> usize {
        self.nodes.len()
    }

    fn plies_left(&self) -> u32 {
        u32::MAX
    }

    fn play(&mut self, mv: Move) -> usize {
        self.plies += 1;
        let child = self.children()[usize::from(mv.0)];
        std::mem::replace(&mut self.current, child)
    }

    fn undo(&mut self, _: Move, parent: usize) {
        (self.current, self.plies) = (parent, self.plies - 1);
    }

    fn key(&self) -> u128 {
        (self.current * 2 + self.plies % 2) as u128
    }
}

/// Reads a [`TreeGame`]'s leaves. An inner node counts as 0.
#[derive(Clone, Copy, Debug)]
pub struct TreeValues;

impl Evaluator<TreeGame> for TreeValues {
    fn evaluate(&self, game: &TreeGame) -> Score {
        let Node::Leaf(value) = game.nodes[game.current] else { return Score::DRAW };
        if game.side_to_move() == Side::First { Score::estimate(value) } else { -Score::estimate(value) }
    }
}
