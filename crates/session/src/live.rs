//! Tetris in real time. A front end lets time pass, passes on a person's keys, and draws.

use std::{
    collections::VecDeque,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use referee::{Failure, Stacker};
use search::Control;
use tetris::{Belief, Command, Game, Grid, KEYS_PER_TICK, Scene, Tally, Terms, View};

/// The course's time for a piece to fall one row.
const TICK: Duration = Duration::from_millis(500);
/// The computer presses a key in each such step of the game's clock, and the last step of a tick is the fall.
const STEP: Duration = Duration::from_nanos(TICK.as_nanos() as u64 / (KEYS_PER_TICK as u64 + 1));
/// How many times as fast as real time the game's clock can run.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
/// The longest that [`LiveGame::advance`] waits for the computer before the front end may draw.
const PATIENCE: Duration = Duration::from_millis(10);

type Answer = (Result<Vec<Command>, Failure>, Option<Belief>);

/// The computer at the keys. It thinks on a thread of its own, and the game's clock waits for it.
struct Pilot {
    views: Option<Sender<View>>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
    control: Control,
    is_thinking: bool,
    /// What it has yet to press for this piece. A tick in it is a wait for the next one.
    keys: VecDeque<Command>,
}

impl Pilot {
    fn new(mut stacker: Stacker, time: Duration) -> Self {
        let ((views, asked), (answered, answers), control) =
            (mpsc::channel(), mpsc::channel(), Control::default());
        let watched = control.clone();
        let thread = thread::spawn(move || {
            for view in asked {
                _ = answered.send((stacker.commands(&view, time, &watched), stacker.belief()));
            }
        });
        Self {
            views: Some(views),
            answers,
            thread: Some(thread),
            control,
            is_thinking: false,
            keys: VecDeque::new(),
        }
    }

    fn answer(&mut self, view: View) -> Option<Answer> {
        if !self.is_thinking {
            self.views.as_ref()?.send(view).ok()?;
        }
        let answer = self.answers.recv_timeout(PATIENCE).ok();
        self.is_thinking = answer.is_none();
        answer
    }
}

impl Drop for Pilot {
    /// Waits, so that an outside program's processes end before Plyhall does.
    fn drop(&mut self) {
        self.control.stop();
        self.views = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// A game of Tetris with a clock.
pub struct LiveGame {
    terms: Terms,
    game: Game,
    scene: Scene,
    pilot: Option<Pilot>,
    belief: Option<Belief>,
    failure: Option<String>,
    /// The game's time that has passed and has not been played yet.
    owed: Duration,
    /// The steps since the piece last fell.
    steps: usize,
    speed: usize,
    /// Whether the clock stands still.
    pub is_paused: bool,
}

impl LiveGame {
    /// A game for a person, or for a computer player with its time for each piece.
    pub fn new(terms: Terms, seed: u64, computer: Option<(Stacker, Duration)>) -> Self {
        Self {
            terms,
            game: Game::new(terms, seed),
            scene: Scene::default(),
            pilot: computer.map(|(stacker, time)| Pilot::new(stacker, time)),
            belief: None,
            failure: None,
            owed: Duration::ZERO,
            steps: 0,
            speed: 0,
            is_paused: false,
        }
    }

    /// Lets real time pass.
    pub fn advance(&mut self, elapsed: Duration) {
        // After a stall, such as a suspended laptop, the piece must not fall all the way at once.
        self.owed += if self.is_paused { Duration::ZERO } else { elapsed.min(TICK / 5) * self.speed() };
        while self.owed >= STEP && !self.is_over() && self.has_keys() {
            self.owed -= STEP;
            self.steps += 1;
            let is_tick = self.steps > KEYS_PER_TICK;
            let is_due = |key: &mut Command| (*key == Command::Tick) == is_tick;
            let key = self.pilot.as_mut().and_then(|pilot| pilot.keys.pop_front_if(is_due));
            // An outside program may send more keys than fit before a tick, and the rules allow that.
            let is_held = self.pilot.as_ref().is_some_and(|pilot| !pilot.keys.is_empty()) && key.is_none();
            if is_tick {
                self.steps = 0;
            }
            key.or((is_tick && !is_held).then_some(Command::Tick))
                .into_iter()
                .for_each(|key| self.apply(key));
        }
        self.owed = self.owed.min(STEP);
    }

    /// Whether whoever plays is ready for this piece.
    fn has_keys(&mut self) -> bool {
        let Some((pilot, view)) =
            self.pilot.as_mut().filter(|pilot| pilot.keys.is_empty()).zip(self.game.view())
        else {
            return true;
        };
        let Some((answer, belief)) = pilot.answer(view) else { return false };
        match answer {
            Ok(keys) => {
                (pilot.keys, self.belief) = (keys.into_iter().chain([Command::Drop]).collect(), belief)
            }
            Err(Failure::Fault(fault)) => self.failure = Some(format!("{}: {fault}", fault.reason.name())),
            Err(Failure::Abandoned(why)) => self.failure = Some(why.to_string()),
        }
        self.failure.is_none()
    }

    fn apply(&mut self, key: Command) {
        if self.game.press(key) {
            self.scene.follow(&self.game);
            self.steps = 0;
            self.pilot.iter_mut().for_each(|pilot| pilot.keys.clear());
        }
    }

    /// A person's key. It does nothing in a pause, or while the computer plays.
    pub fn press(&mut self, key: Command) {
        if !self.is_paused && !self.is_watched() {
            self.apply(key);
        }
    }

    /// Makes the computer's game so many notches faster, or slower.
    pub fn change_speed(&mut self, notches: isize) {
        if self.is_watched() {
            self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
        }
    }

    /// How many times as fast as real time it runs.
    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    /// Whether the computer plays.
    pub fn is_watched(&self) -> bool {
        self.pilot.is_some()
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.game.is_over() || self.failure.is_some()
    }

    /// What an outside program did to end the game.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// The terms of the game.
    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// The score so far.
    pub fn tally(&self) -> Tally {
        self.game.tally()
    }

    /// The computer's estimate of the deal.
    pub fn belief(&self) -> Option<Belief> {
        self.belief
    }

    /// The well, with the falling piece and its shadow.
    pub fn well(&self) -> Grid {
        self.scene.well(&self.game)
    }

    /// The next piece.
    pub fn preview(&self) -> Grid {
        Scene::preview(&self.game)
    }
}
