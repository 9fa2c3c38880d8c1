/** Internal: the list of suites, and the entry that other builds call. */
@NullMarked
package pagedyno.bench;

import org.jspecify.annotations.NullMarked;
