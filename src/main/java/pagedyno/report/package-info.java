/** Internal: results as tables, CSV, Markdown, HTML and SVG. It knows no suite. */
@NullMarked
package pagedyno.report;

import org.jspecify.annotations.NullMarked;
