/** Internal: views of PostgreSQL's data pages. */
@NullMarked
package pagedyno.kernel.page;

import org.jspecify.annotations.NullMarked;
