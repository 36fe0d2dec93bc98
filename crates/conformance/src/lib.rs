//! Properties that every game's tests check. Each function panics if its property fails.

use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64Mcg;

use search::{Deepening, Engine, Evaluator, Game, Limits, Method, Notation, Techniques, Textbook};

/// Every position of a random game of at most `plies` plies, the start included.
pub fn random_game<G: Game>(start: &G, plies: usize, seed: u64) -> Vec<G> {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let next = |game: &G| game.legal_moves().choose(&mut rng).map(|&mv| game.after(mv));
    std::iter::successors(Some(start.clone()), next).take(plies + 1).collect()
}

/// An unfinished position at most `plies` plies on, reached by random moves that neither end the
/// game nor let the opponent end it with a win.
pub fn quiet_position<G: Game>(start: &G, plies: usize, seed: u64) -> G {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut game = start.clone();
    for _ in 0..plies {
        let is_quiet = |next: &G| {
            let wins = |&mv: &search::Move| next.after(mv).outcome() == Some(search::Outcome::Loss);
            next.outcome().is_none() && !next.legal_moves().iter().any(wins)
        };
        let mut quiet: Vec<G> =
            game.legal_moves().into_iter().map(|mv| game.after(mv)).filter(is_quiet).collect();
        if quiet.is_empty() {
            break;
        }
        game = quiet.swap_remove(rng.random_range(0..quiet.len()));
    }
    game
}

/// Notation round-trips, `undo` reverses `play`, and the promised limits hold.
pub fn check_rules<G: Notation>(game: &G, parse: impl Fn(&str) -> input::Result<G>) {
    let text = game.text();
    let reread = parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!((reread.text(), reread.outcome()), (text.clone(), game.outcome()));
    assert_eq!(reread.legal_moves(), game.legal_moves(), "{text}");

    let moves = game.legal_moves();
    assert_eq!(moves.is_empty(), game.outcome().is_some(), "{text}");
    assert!(moves.len() <= game.most_moves() && (moves.is_empty() || game.plies_left() > 0), "{text}");
    let mut scratch = game.clone();
    for mv in moves {
        assert_eq!(game.parse_move(&game.move_text(mv)), Ok(mv), "{text}");
        let undo = scratch.play(mv);
        assert_eq!(scratch.side_to_move(), game.side_to_move().other(), "{text}");
        assert_ne!(scratch.key(), game.key(), "{text}");
        scratch.undo(mv, undo);
        assert_eq!((scratch.key(), scratch.outcome()), (game.key(), game.outcome()), "{text}");
    }
    assert_eq!((scratch.text(), scratch.legal_moves()), (text, game.legal_moves()));
}

/// Every search, with each technique on and off, returns minimax's value and a move that earns it.
pub fn check_searches<G: Game, E: Evaluator<G> + Copy>(game: &G, evaluator: E, depth: u32) {
    let minimax =
        |game: &G, depth| Textbook::new(Method::Minimax, evaluator).search(game, &Limits::depth(depth));
    let expected = minimax(game, depth).score;
    let mut engines: Vec<Box<dyn Engine<G> + '_>> = vec![
        Box::new(Textbook::new(Method::AlphaBeta, evaluator)),
        Box::new(Textbook::new(Method::OrderedAlphaBeta, evaluator)),
    ];
    for (ordering, table) in [(false, false), (false, true), (true, false), (true, true)] {
        engines.push(Box::new(Deepening::new(evaluator, Techniques { ordering, table }, 1 << 16)));
    }
    for (index, engine) in engines.iter_mut().enumerate() {
        let report = engine.choose(game, &Limits::depth(depth), &mut |_| {});
        assert_eq!(report.score, expected, "the value of search {index}");
        let next = game.after(report.best);
        let earned = match next.outcome() {
            Some(outcome) => search::Score::of(outcome, 0),
            None if depth == 1 => evaluator.evaluate(&next),
            None => minimax(&next, depth - 1).score,
        };
        assert_eq!(earned.backed_up(), expected, "the move of search {index}");
    }
}

/// Alpha-beta and the fast search allocate when they start, and not for each node.
pub fn check_no_allocation<G: Game, E: Evaluator<G> + Copy>(game: &G, evaluator: E, depth: u32) {
    let engines: [&mut dyn Engine<G>; 2] = [
        &mut Textbook::new(Method::OrderedAlphaBeta, evaluator),
        &mut Deepening::new(evaluator, Techniques::default(), 1 << 16),
    ];
    for engine in engines {
        let mut nodes = 0;
        let counted = allocation_counter::measure(|| {
            nodes = engine.choose(game, &Limits::depth(depth), &mut |_| {}).nodes;
        });
        assert!(nodes > 5_000, "{nodes} nodes are too few to tell");
        assert!(counted.count_total < 250, "{} allocations in {nodes} nodes", counted.count_total);
    }
}

/// Settings for a property test that tries the same `cases` cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Turning the board and then moving is the same as moving and then turning the board.
pub fn check_symmetries<G: Notation + search::Symmetric>(game: &G) {
    for symmetry in [search::Symmetry::Rotate, search::Symmetry::Flip] {
        let Some(image) = game.image(symmetry) else { continue };
        assert_eq!((image.outcome(), image.legal_moves().len()), (game.outcome(), game.legal_moves().len()));
        for mv in game.legal_moves().into_iter().step_by(3) {
            let turned = game.move_image(mv, symmetry);
            assert!(image.legal_moves().contains(&turned), "{}", game.text());
            assert_eq!(
                Some(image.after(turned).text()),
                game.after(mv).image(symmetry).map(|next| next.text())
            );
        }
    }
}
