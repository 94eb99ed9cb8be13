import { Children, type ReactNode } from 'react';

/** A part of a name that would fill a line by itself. The parts of paths and addresses are seldom so long. */
const OVERLONG = /([^\s./]{90,})/u;

function shortened(word: string): string {
  const letters = [...word];
  return `${letters.slice(0, 20).join('')}…${letters.slice(-10).join('')}`;
}

/** Sentences that name things. A name may have 255 characters, and then shows its two ends, and all of it on hover. */
export function Prose({ children }: { children: ReactNode }): ReactNode {
  return Children.map(children, (child) => {
    if (typeof child !== 'string' || !OVERLONG.test(child)) return child;
    return child.split(OVERLONG).map((piece, index) =>
      index % 2 === 0 ? (
        piece
      ) : (
        <span key={index} title={piece}>
          {shortened(piece)}
        </span>
      ),
    );
  });
}
