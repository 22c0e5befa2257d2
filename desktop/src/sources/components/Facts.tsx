/** Short facts in a row, with those that are empty left out. A line breaks only between two. */
export function Facts({ facts }: { facts: (string | 0)[] }) {
  const given = facts.filter(Boolean);
  return given.flatMap((fact, index) => [
    index ? " " : "",
    <span key={fact} className="ssrc-fact">
      {index < given.length - 1 ? `${fact} ·` : fact}
    </span>,
  ]);
}
