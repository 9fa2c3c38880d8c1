/** Internal: the list of suites. */
@NullMarked
package pagedyno.bench;

import org.jspecify.annotations.NullMarked;
