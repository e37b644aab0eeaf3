// When a captain puts a later player of the roster on a board, those behind that player move up too.

for (const side of ["home", "away"]) {
  const seats = [...document.querySelectorAll(`select[data-side=${side}]`)];
  const roster = JSON.parse(seats[0]?.dataset.roster ?? "[]");
  seats.forEach((seat, board) => {
    seat.addEventListener("change", () => {
      const later = seats.slice(board + 1);
      const place = roster.indexOf(seat.value);
      if (place < 0 || !later.some((each) => each.value === seat.value)) return;
      if (seat.form.querySelector(":checked[type=radio]")) return; // Results belong to their players.
      const above = seats.slice(0, board).map((each) => each.value);
      const next = roster.slice(place + 1).filter((key) => !above.includes(key));
      for (const each of later) if (roster.includes(each.value)) each.value = next.shift() ?? "other";
    });
  });
}
