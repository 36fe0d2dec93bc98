use crate::{Game, Move};

/// The number of move sequences of length `depth`. A finished game is not continued.
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    if depth > game.plies_left() {
        return 0;
    }
    count(&mut game.clone(), &mut vec![Vec::new(); depth as usize])
}

fn count<G: Game>(game: &mut G, lists: &mut [Vec<Move>]) -> u64 {
    let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
    if game.outcome().is_some() {
        return 0;
    }
    moves.clear();
    game.moves(moves);
    if deeper.is_empty() {
        return moves.len() as u64;
    }
    let mut paths = 0;
    for &mv in &*moves {
        let undo = game.play(mv);
        paths += count(game, deeper);
        game.undo(mv, undo);
    }
    paths
}
