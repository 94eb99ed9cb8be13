/** A header lies within this many lines of the start. */
export const TOP_LINES = 50;

export interface SheetRow {
  line: number;
  cells: string[];
}

/** The rows of a file, whatever its format. */
export interface Sheet {
  /** The first rows, among which the header is. */
  top: SheetRow[];
  readBelow(line: number, take: (row: SheetRow) => void): Promise<void>;
}
