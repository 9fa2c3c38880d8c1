// Makes the tables sortable, and shows a mark's figures at once, also under a finger.
(() => {
  const UNITS = {us: 1e3, ms: 1e6, s: 1e9, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12};

  // Marks such as ~ and ! may lead a number. A cell without one gives NaN.
  function sortKey(text) {
    const [, number, unit] = /^[~!]?([+-]?\d[\d,.]*) ?(\w*)/.exec(text) ?? [];
    return parseFloat(number?.replaceAll(',', '')) * (UNITS[unit] ?? 1);
  }

  for (const header of document.querySelectorAll('th')) {
    header.addEventListener('click', () => {
      const body = header.closest('table').tBodies[0];
      const sign = header.ariaSort === 'ascending' ? -1 : 1;
      const text = row => row.cells[header.cellIndex].textContent;
      const key = row => sortKey(text(row));
      const order = header.className === 'name'
        ? (a, b) => sign * text(a).localeCompare(text(b), 'en', {numeric: true})
        : (a, b) => isNaN(key(a)) - isNaN(key(b)) || sign * (key(a) - key(b)) || 0;
      body.append(...[...body.rows].sort(order));
      for (const other of header.parentElement.cells) other.ariaSort = null;
      header.ariaSort = sign > 0 ? 'ascending' : 'descending';
    });
  }

  const tip = document.getElementById('tip');
  addEventListener('pointerover', event => {
    const mark = event.target.closest('.mark');
    tip.hidden = !mark;
    if (mark) {
      tip.textContent = mark.textContent;
      tip.style.left = '0';
      tip.style.left = Math.min(event.pageX + 12, document.documentElement.clientWidth - tip.offsetWidth - 4) + 'px';
      tip.style.top = event.pageY + 14 + 'px';
    }
  });

  const markScrollers = () => document.querySelectorAll('.scroll').forEach(box => {
    box.previousElementSibling.classList.toggle('scrolls', box.scrollWidth > box.clientWidth);
  });
  addEventListener('resize', markScrollers);
  markScrollers();
})();
