// Makes the tables sortable, and shows a mark's figures at once, also under a finger.
(() => {
  const UNITS = {'µs': 1e3, ms: 1e6, s: 1e9, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12};

  // A mark such as ! may lead a number. A cell without one gives NaN.
  function figure(text) {
    const [, number, unit] = /^!?([+-]?\d[\d,.]*) ?([µ\w]*)/.exec(text) ?? [];
    return parseFloat(number?.replaceAll(',', '')) * (UNITS[unit] ?? 1);
  }

  // Sizes within a name become bytes, so that 128MB comes before 1GB.
  const name = text => text.replace(/(\d+)([kKMGT]B)/g, (_, number, unit) => number * UNITS[unit]);

  // In one list, each row carries its group's heading, which names its peer and its data.
  function group(body) {
    const heading = body.querySelector('.group');
    const rows = [...body.rows].filter(row => row !== heading);
    const tag = row => row.cells[0].appendChild(Object.assign(document.createElement('small'), {hidden: true}));
    const tags = heading ? rows.map(tag) : [];
    tags.forEach(small => small.dataset.heading = heading.textContent);
    return {body, heading, rows, tags};
  }

  const lines = new Map([...document.querySelectorAll('table')].map(table => [table, [...table.tBodies].map(group)]));

  for (const header of document.querySelectorAll('th')) {
    header.addEventListener('click', () => {
      const sign = header.ariaSort === 'ascending' ? -1 : 1;
      const text = row => row.cells[header.cellIndex].textContent;
      const key = row => figure(text(row));
      const order = header.className === 'name'
        ? (a, b) => sign * name(text(a)).localeCompare(name(text(b)), 'en', {numeric: true})
        : (a, b) => isNaN(key(a)) - isNaN(key(b)) || sign * (key(a) - key(b)) || 0;
      // A speed is a ratio to its group's peer, so it ranks only the rows of that group.
      const table = header.closest('table');
      const groups = lines.get(table);
      const joins = header.textContent !== 'speed';
      for (const {body, heading, rows, tags} of groups) {
        tags.forEach(tag => tag.hidden = !joins);
        body.replaceChildren(...(joins ? [] : [heading ?? [], rows.toSorted(order)].flat()));
      }
      if (joins) groups[0].body.append(...groups.flatMap(group => group.rows).sort(order));
      for (const other of header.parentElement.cells) other.ariaSort = null;
      header.ariaSort = sign > 0 ? 'ascending' : 'descending';
    });
  }

  // Marks may overlap, so of those under the pointer the one whose middle is nearest counts.
  function markAt(event) {
    const distance = mark => {
      const box = mark.getBoundingClientRect();
      return Math.hypot(box.x + box.width / 2 - event.clientX, box.y + box.height / 2 - event.clientY);
    };
    return document.elementsFromPoint(event.clientX, event.clientY)
      .filter(element => element.matches('.mark'))
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  // The browser's own tip would name the topmost mark.
  for (const title of document.querySelectorAll('.mark > title')) {
    title.parentElement.ariaLabel = title.textContent;
    title.remove();
  }

  const tip = document.getElementById('tip');
  for (const type of ['pointermove', 'pointerdown']) {
    addEventListener(type, event => {
      const mark = markAt(event);
      tip.hidden = !mark;
      if (mark) {
        tip.textContent = mark.ariaLabel;
        tip.style.left = '0';
        tip.style.left = Math.min(event.pageX + 12, document.documentElement.clientWidth - tip.offsetWidth - 4) + 'px';
        tip.style.top = event.pageY + 14 + 'px';
      }
    });
  }

  const markScrollers = () => document.querySelectorAll('.scroll').forEach(box => {
    box.classList.toggle('scrolls', box.scrollWidth > box.clientWidth);
  });
  addEventListener('resize', markScrollers);
  markScrollers();
})();
