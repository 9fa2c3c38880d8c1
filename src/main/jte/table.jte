@import java.util.List
@import java.util.Map
@import pagedyno.harness.report.Section
@import pagedyno.harness.report.Table
@param Table table
@param Section section
<div class="table">
  @if(!table.title().isEmpty())
    <h3>${table.title()}</h3>
  @endif
  <div class="scroll">
    <table>
      <thead>
      @if(table.hasSpans())
        <tr>
          @for(List<Table.Column> span : table.spans())
            <td colspan="${span.size()}" class="${span.getFirst().span().isEmpty() ? "gap" : "span"}"><span>${span.getFirst().span()}</span></td>
          @endfor
        </tr>
      @endif
      <tr>
        @for(Table.Column column : table.columns())
          <th class="${column.isLabel() ? "name" : "figure"}" title="${column.meaning()}"><button>${column.header().isEmpty() ? "name" : column.header()}</button></th>
        @endfor
      </tr>
      </thead>
      @for(List<Table.Line> group : table.groups())
        <tbody>
        @if(!group.getFirst().group().isEmpty())
          <tr class="group"><td colspan="${table.columns().size()}"><span>${group.getFirst().group()}</span></td></tr>
        @endif
        @for(Table.Line line : group)
          <tr>
            @for(int i = 0; i < line.cells().size(); i++)
              !{String link = line.cells().get(i).link();}
              <td class="${table.columns().get(i).isLabel() ? "name" : "figure"}">@if(link == null)${line.cells().get(i).text()}@else<a href="${section.url(link)}">${line.cells().get(i).text()}</a>@if(section.listing(link).isPresent()) <a class="asm" href="${section.url(section.listing(link).get())}">asm</a>@endif@endif</td>
            @endfor
          </tr>
        @endfor
        </tbody>
      @endfor
    </table>
  </div>
  <dl class="legend">
    @for(Map.Entry<String, String> entry : table.legend().entrySet())
      <dt>${entry.getKey()}</dt><dd>${entry.getValue()}</dd>
    @endfor
    @if(table.hasLinks())
      <dt>links</dt><dd>an underlined figure opens its flame graph, and "asm" its machine code</dd>
    @endif
  </dl>
</div>
