/** Internal: views of PostgreSQL's data pages. */
@NullMarked
package pagedyno.page;

import org.jspecify.annotations.NullMarked;
