// The server's answers, and the few types that the page's modules share.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>;
type Fields = Record<string, string | null | undefined>;
type Page = (fields: Fields, signal: AbortSignal) => Promise<Element>;
type Point = { x: number; y: number };
type Marks = { labels?: Map<number, MoveValue>; suggestion?: Gesture };
/** What a tap, a drag over a square, the end of a drag and the Enter key do. */
type Hands = Record<"pick" | "cross" | "release" | "confirm", (square: number) => unknown>;

type Catalog = Record<"games" | "players" | "tetrisPlayers", string[][]>;
type Purpose = "play" | "study" | "replay";
type Link = Record<"game" | "position" | "moves" | "ruling" | "first" | "second" | "time", string>;
type Shape = { width: number; height: number; look: "discs" | "stones" | "tiles"; gravity: boolean; wraps: boolean };
type Gesture = { placed: number[]; shifted: number[] | null };
type Move = Gesture & { move: string };
type Dial = { key: string; label: string; value: string; choices: string[] };
type Result = "win" | "draw" | "loss" | null;

interface View {
  link: Link;
  saved: string;
  dials: Dial[];
  sides: string[];
  moves: string[];
  ply: number;
  position: string;
  shape: Shape;
  squares: string;
  decisive: number[];
  last: Move | null;
  mover: number;
  ending: string | null;
  said: string | null;
  hasHuman: boolean;
  awaitsHuman: boolean;
  canRotate: boolean;
  canFinish: boolean;
  picked: number[];
  lifted: number | null;
  targets: number[];
  placements: Move[];
}

type Thought = { opinion?: string; hint?: Move; view?: View };
type MoveValue = Move & { result: Result; label: string; verdict: string };
type Analysis = { moves: MoveValue[]; nodes: number; isDone: boolean };

interface Review {
  /** Scores and results are for the first side. */
  points: { ply: number; score: number; result: Result; text: string }[];
  errors: { ply: number; isProved: boolean; text: string }[];
  isDone: boolean;
}

interface TraceNode {
  gesture: Move | null;
  squares: string;
  children: TraceNode[];
  /** Null for a branch that was cut. `parent` is the parent's state once this node has returned. */
  search: { window: string[]; value: string; parent: { window: string[]; best: string } | null } | null;
}

type Trace = { root: TraceNode; move: string; prunes: boolean; nodes: Record<string, number | null> };

interface TetrisFrame {
  id: string;
  well: string[];
  next: string[];
  rows: number;
  pieces: number;
  highScore: number;
  speed: number;
  isPaused: boolean;
  isOver: boolean;
  estimate: [string, number][];
  suspectsAdversary: boolean;
}

type Standing = Record<"games" | "points" | "elo" | "elo_error" | "wins" | "draws" | "losses" | "forfeits", number> & {
  name: string;
  rows: number | null;
  rows_error: number | null;
};
type Tie = { sides: [string, number][]; winner: number | null };

interface StoredGame {
  id: number;
  event: string;
  round: number;
  names: string[];
  result: string;
  reason: string;
  fault: { detail: string; output: string; stderr: string } | null;
  link?: Link | null;
}

interface Results {
  version: string;
  waiting?: string;
  events: string[];
  played: number;
  standings: Standing[];
  brackets: { event: string; rounds: Tie[][] }[];
  cross: { row: number; column: number; size: number; points: (number | null)[][] };
  games: StoredGame[];
  hasOlder: boolean;
}
