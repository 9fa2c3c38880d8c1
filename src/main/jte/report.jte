@import pagedyno.harness.report.Chart
@import pagedyno.harness.report.HtmlReport
@import pagedyno.harness.report.Section
@import pagedyno.harness.report.Table
@import pagedyno.harness.result.Environment
@param HtmlReport report
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
  <link rel="icon" href="data:,">
  <title>${report.title()}</title>
  <style>$unsafe{report.style()}</style>
</head>
<body>
<h1>${report.title()}</h1>
@if(report.sections().size() > 1)
  <ul class="answer" id="runs">
    @for(int i = 0; i < report.sections().size(); i++)
      !{Section section = report.sections().get(i);}
      <li><a href="#run-${i}">${section.name()}</a> <small>${section.subtitle()}</small><br>${String.join(" ", section.conclusion().isEmpty() ? section.heading() : section.conclusion())}</li>
    @endfor
  </ul>
@endif
@for(int i = 0; i < report.sections().size(); i++)
  !{Section section = report.sections().get(i);}
  !{Environment environment = section.run().environment();}
  <section id="run-${i}">
    @if(report.sections().size() > 1)
      <h2>${section.name()} <small>${section.subtitle()} <a class="back" href="#runs">All runs</a></small></h2>
    @endif
    <p class="subject">
      @for(String line : section.heading())
        ${line}<br>
      @endfor
    </p>
    @for(String warning : section.lead().warnings())
      <p class="warning">${warning}</p>
    @endfor
    @if(!section.lead().paragraphs().isEmpty())
      <div class="answer">
        @for(String paragraph : section.lead().paragraphs())
          <p>${paragraph}</p>
        @endfor
        @if(!section.lead().code().isEmpty())
          <pre>${String.join("\n", section.lead().code())}</pre>
        @endif
      </div>
    @endif
    @if(!section.conclusion().isEmpty())
      <div class="answer conclusion">
        @for(String sentence : section.conclusion())
          <p>${sentence}</p>
        @endfor
      </div>
    @endif
    @for(Table table : section.tables())
      @template.table(table = table, section = section)
    @endfor
    @for(String remark : section.remarks())
      <p class="remark">${remark}</p>
    @endfor
    <div class="charts">
      @for(Chart chart : section.charts())
        <figure>
          <h3>${chart.title()}</h3>
          <div class="chart wide">$unsafe{chart.svg(590)}</div>
          <div class="chart narrow">$unsafe{chart.svg(358)}</div>
          <figcaption>${chart.caption()}</figcaption>
        </figure>
      @endfor
    </div>
    @for(Table table : section.details())
      @template.table(table = table, section = section)
    @endfor
    <h3>This run</h3>
    <dl>
      <dt>Command</dt><dd><code>${environment.command()}</code></dd>
      <dt>Machine</dt><dd>${environment.processor()}, ${environment.cores()} cores, ${environment.os()}@if(environment.cpuFeatures() != null); ${String.join(" ", environment.cpuFeatures())}@endif</dd>
      <dt>JDK</dt><dd>${environment.jdk()} <code>${String.join(" ", environment.forkArguments())}</code></dd>
      <dt>Libraries</dt><dd>${environment.libraries().toString().replaceAll("[{}]", "").replace('=', ' ')}</dd>
      <dt>Commit</dt><dd>${java.util.Objects.toString(environment.commit(), "unknown")}, run at ${environment.date()}</dd>
    </dl>
  </section>
@endfor
<div id="tip" hidden></div>
<script>$unsafe{report.scripts()}</script>
</body>
</html>
