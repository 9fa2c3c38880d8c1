// Draws each chart from its data-chart attribute, and makes the tables sortable.
(() => {
  const LINES = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#c99700', '#56b4e9', '#8f6bd1', '#e5484d', '#7a9a01',
    '#00a3a3', '#a0673c', '#808a96'];
  const UNITS = {us: 1e3, ms: 1e6, s: 1e9, kB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12};
  const theme = name => getComputedStyle(document.documentElement).getPropertyValue('--' + name).trim();
  const figure = value => Number(value.toPrecision(3)).toLocaleString('en', {maximumFractionDigits: 6});

  // A log axis ends at 1, 2 or 5 times a power of ten, which wastes less room than whole powers.
  function logBound(value, up) {
    const power = 10 ** Math.floor(Math.log10(value));
    const steps = [1, 2, 5, 10].map(step => step * power);
    return up ? steps.find(step => step >= value) : steps.findLast(step => step <= value);
  }

  const axis = (spec, nameGap, more) => ({
    type: spec.log ? 'log' : 'value', name: spec.name, nameLocation: 'middle', nameGap,
    nameTextStyle: {color: theme('faint')}, axisLine: {show: false}, axisTick: {show: false},
    axisLabel: {color: theme('faint'), formatter: figure, hideOverlap: true},
    splitLine: {lineStyle: {color: theme('rule')}}, ...more,
  });

  function bars(chart, width) {
    const points = chart.series.flatMap(series => series.points).sort((a, b) => a.y - b.y);
    const place = point => points.indexOf(point);
    const labelWidth = Math.min(width * 0.42, 7 * Math.max(...points.map(point => point.label.length)));
    const series = chart.series.map(one => ({
      type: 'bar', name: one.name, barGap: '-100%', barWidth: 14,
      itemStyle: {color: theme(one.style.toLowerCase()), opacity: 0.75},
      data: one.points.map(point => ({value: [point.x, place(point)], text: `${point.label}: ${figure(point.x)}`})),
    }));
    const marks = {silent: true, z: 3, itemStyle: {color: theme('ink')}};
    for (const point of points.filter(point => point.interval)) {
      series.push({...marks, type: 'line', symbol: 'rect', symbolSize: [1, 10], showAllSymbol: true, lineStyle: {width: 1},
        data: [point.interval.low, point.interval.high].map(x => [x, place(point)])});
    }
    series.push({...marks, type: 'scatter', symbolSize: 4, data: points.flatMap(point => point.forks.map(x => [x, place(point)]))});
    const labels = {color: theme('ink'), interval: 0, width: labelWidth, overflow: 'truncate'};
    return {
      height: 80 + 24 * points.length, series, xAxis: axis(chart.x, 26),
      grid: {left: labelWidth + 12, right: 56, top: 30, bottom: 44},
      yAxis: [
        {data: points.map(point => point.label), axisLabel: labels},
        {data: points.map(point => figure(point.x)), axisLabel: {color: theme('faint'), interval: 0}},
      ].map(side => ({type: 'category', inverse: true, axisTick: {show: false}, axisLine: {show: false}, ...side})),
    };
  }

  function plot(chart, width) {
    const all = chart.series.flatMap(series => series.points);
    const labelled = chart.series.some(one => one.style === 'JAVA' || one.style === 'NATIVE');
    const range = (spec, values) => spec.log
      ? {min: logBound(Math.min(...values), false), max: logBound(Math.max(...values) * (labelled ? 1.5 : 1), true)}
      : {scale: true, boundaryGap: labelled ? ['3%', '8%'] : [0, 0]};
    const series = chart.series.map((one, index) => {
      const data = one.points.map(point => ({
        value: [point.x, point.y], name: point.label,
        text: `${one.style === 'LINE' ? one.name + ' ' : ''}${point.label}\n${chart.x.name}: ${figure(point.x)}\n${chart.y.name}: ${figure(point.y)}`,
        ...(one.style === 'LINE' && {symbolSize: point.label ? 9 : one.points.length > 12 ? 0 : 5}),
      }));
      if (one.style === 'GUIDE') {
        return {type: 'line', name: one.name, data, symbol: 'none', silent: true, color: theme('faint'), lineStyle: {type: 'dashed'}};
      }
      if (one.style === 'LINE') {
        return {type: 'line', name: one.name, data, symbol: 'circle', color: LINES[index % LINES.length],
          lineStyle: {width: 1.5, type: index < LINES.length ? 'solid' : 'dotted'}, emphasis: {focus: 'series'}};
      }
      const color = theme(one.style.toLowerCase());
      return {type: 'scatter', name: one.name, data, color, symbol: one.style === 'JAVA' ? 'circle' : 'rect',
        label: {show: true, color, fontSize: 11, formatter: item => item.name}};
    });
    const legendRows = Math.ceil(chart.series.reduce((sum, one) => sum + 40 + 6.5 * one.name.length, 0) / (width - 40));
    return {
      height: 370 + 24 * legendRows, series, grid: {left: 62, right: labelled ? 50 : 22, top: 14 + 24 * legendRows, bottom: 44},
      xAxis: axis(chart.x, 26, range(chart.x, all.map(point => point.x))),
      yAxis: axis(chart.y, 48, range(chart.y, all.map(point => point.y))),
    };
  }

  // Gives each label the nearest free place beside its point; ECharts' own layout lets series overlap each other.
  function placeLabels(instance, series) {
    const items = series.filter(one => one.type === 'scatter').flatMap(one => one.data);
    const pixel = item => instance.convertToPixel('grid', item.value);
    const taken = items.map(pixel).map(([x, y]) => ({left: x - 5, right: x + 5, y}));
    for (const item of items) {
      const [x, y] = pixel(item);
      const width = 6 * item.name.length;
      const places = [0, -12, 12, -24, 24, -36, 36, -48, 48].flatMap(shift => [
        {position: 'right', left: x + 9, right: x + 9 + width, y: y + shift},
        {position: 'left', left: x - 9 - width, right: x - 9, y: y + shift},
      ]).filter(place => place.left > 60 && place.right < instance.getWidth());
      const isFree = place => taken.every(other => other.left > place.right || other.right < place.left || Math.abs(other.y - place.y) >= 11);
      const place = places.find(isFree) ?? {position: 'top', left: x - width / 2, right: x + width / 2, y};
      taken.push(place);
      item.label = {position: place.position, offset: [0, place.y - y]};
      item.labelLine = {show: Math.abs(place.y - y) > 12, lineStyle: {width: 0.5}};
    }
    instance.setOption({series});
  }

  function draw() {
    for (const element of document.querySelectorAll('.chart')) {
      const chart = JSON.parse(element.dataset.chart);
      echarts.dispose(element);
      const {height, ...option} = (chart.y ? plot : bars)(chart, element.clientWidth);
      element.style.height = height + 'px';
      const instance = echarts.init(element, null, {renderer: 'svg'});
      instance.setOption({
        animation: false,
        legend: {data: chart.series.map(one => one.name), left: 0, itemWidth: 18, itemHeight: 10, textStyle: {color: theme('ink')}},
        // As rich text, a label cannot become markup.
        tooltip: {renderMode: 'richText', confine: true, formatter: item => item.data.text},
        ...option,
      });
      if (chart.y) placeLabels(instance, option.series);
    }
  }

  function sortKey(text) {
    const [, number, unit] = /^([+-]?\d[\d,.]*) ?(\w*)/.exec(text) ?? [];
    return number === undefined ? Infinity : parseFloat(number.replaceAll(',', '')) * (UNITS[unit] ?? 1);
  }

  for (const header of document.querySelectorAll('th')) {
    header.addEventListener('click', () => {
      const body = header.closest('table').tBodies[0];
      const sign = header.ariaSort === 'ascending' ? -1 : 1;
      const text = row => row.cells[header.cellIndex].textContent;
      const order = header.className === 'name'
        ? (a, b) => sign * text(a).localeCompare(text(b), 'en', {numeric: true})
        : (a, b) => (text(a) === '-') - (text(b) === '-') || sign * (sortKey(text(a)) - sortKey(text(b))) || 0;
      body.append(...[...body.rows].sort(order));
      for (const other of header.parentElement.cells) other.ariaSort = null;
      header.ariaSort = sign > 0 ? 'ascending' : 'descending';
    });
  }

  let width = innerWidth;
  addEventListener('resize', () => width !== (width = innerWidth) && draw());
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);
  draw();
})();
