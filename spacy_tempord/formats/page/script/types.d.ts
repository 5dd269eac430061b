/** What `data.py` writes into the page, and what the script makes of it. */

type Unit = "year" | "month" | "day" | "minute";
type Status = "happened" | "planned" | "negated" | "possible";
/** A document's number, and two UTF-16 offsets into its text. */
type Extent = [doc: number, start: number, end: number];

interface Limits {
  first: number | null;
  last: number | null;
}

interface Period {
  first: number;
  last: number;
}

interface Source {
  /** The fields by which a correction names it. */
  known: Omit<Words, "word">;
  name: string;
  about: string;
  author: string;
  text: string;
  sentences: number[];
  /** Running headers, whose words a correction does not quote. */
  skipped: [start: number, end: number][];
  /** Line breaks, with their quote marks, that only wrap a paragraph. */
  wraps: [start: number, end: number][];
  places: [start: number, place: string, author: string][];
  times: [start: number, end: number, words: string][];
}

/** The limits are those of the start. */
interface Dating extends Limits {
  when: string;
  /** The `date` that the command gave it, as long as that holds. */
  value?: string;
  /** The words for the start and the end alone, and the end's last second. */
  start: string;
  end: string;
  until: number | null;
  /** How long it went on, if the text says. */
  length: string;
  basis: string | null;
  score: number | null;
}

interface Reason {
  text: string;
  times: Extent[];
  /** The ids of the rows that it rests on. */
  events: string[];
}

/** What one document says of an event. The best mention comes first. */
interface Part extends Dating {
  mentions: Extent[];
  context: [before: string, word: string, after: string];
  status: Status;
  reasons: Reason[];
  /** Whether it only repeats another document's words, so that its date says nothing. */
  echo?: boolean;
}

/** A row is never changed in place, so that whatever was drawn for it can be kept. */
interface Row extends Part {
  id: string;
  parts: Part[];
  wording: string;
  note: string;
  checked: boolean;
  disputed: boolean;
  similar: string[];
  /** Those of `similar` for which the row is flagged. */
  likely: string[];
  conflicts: string[];
  /** By the id of a row shortly before it, how the two are ordered if not by their dates. */
  order: Record<string, [relation: "BEFORE" | "EQUAL", why: string]>;
  /** Seconds from one of `Data.origins`. */
  counted?: Period & { origin: number };
  dropped?: boolean;
  /** Whether its date was changed on this page. */
  redated?: boolean;
}

interface Words {
  source?: string;
  written?: string;
  check?: string;
  before?: string;
  word: string;
  after?: string;
  nth?: string;
  repeated?: boolean;
  beside?: string[];
}

interface Change {
  event?: Words;
  also?: Words[];
  was?: string;
  was_status?: string;
  date?: string | number | null;
  end?: string | number | null;
  status?: string;
  wording?: string | null;
  note?: string | null;
  checked?: boolean;
  drop?: boolean;
  add?: boolean;
  merge?: Words;
  split?: Words;
}

/** What one undo takes back. */
interface Step {
  label: string;
  changes: Change[];
  /** From a file that was loaded. */
  seen?: string[];
}

interface Data {
  title: string;
  sources: Source[];
  /** Each has only what differs from its first part, and from the defaults. */
  rows: (Partial<Row> & { id: string; parts: Partial<Part>[] })[];
  /** The offset from UTC that times are on, in minutes. */
  clock: number | null;
  /** The events that times are counted from, and in what. The first has the most. */
  origins: { word: string; unit: string; length: number }[];
  /** The corrections that the rows already have, and why any of them did not fit. */
  changes: Change[];
  unfit: string[];
  /** The file's version, and its marks of the events that the user has had before them. */
  version: number;
  seen: string[];
  /** The same marks for these rows, with spaces between. */
  marks: string;
  /** Short keys of all the documents, of each, and of `changes`. */
  key: string;
  keys: string[];
  revision: string;
}

/** A typed date: how it is saved, shown in a row, and said back to the user. */
interface Typed extends Limits {
  value: string;
  words: string;
  spelled: string;
}

type Reading = Typed & Period;

/** All of it is in the address. */
interface View {
  q: string;
  from: string;
  to: string;
  source: string;
  status: string;
  check: string;
  event: string;
}

/** A part of the axis, and what to put in the range's two fields to choose it. */
interface Segment extends Period {
  label: string;
  from: string;
  to: string;
}

interface Axis {
  /** What the range's fields take. */
  unit: string;
  caption: string;
  place(row: Row): Period | null;
  read(text: string): Period | string;
  segments(period: Period, most: number): Segment[];
}
