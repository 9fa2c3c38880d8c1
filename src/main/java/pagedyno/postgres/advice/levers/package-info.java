/** Internal: from those counts to predictions, and to the changes that are advised. */
@NullMarked
package pagedyno.postgres.advice.levers;

import org.jspecify.annotations.NullMarked;
