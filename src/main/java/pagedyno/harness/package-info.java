/**
 * Internal: what times, profiles, compares and reports any suite. It may use libraries alone, and knows no codec,
 * page or WAL.
 */
@NullMarked
package pagedyno.harness;

import org.jspecify.annotations.NullMarked;
