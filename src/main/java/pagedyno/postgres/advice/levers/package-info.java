/** Internal: from that evidence to the changes that are advised, with one class for each kind. */
@NullMarked
package pagedyno.postgres.advice.levers;

import org.jspecify.annotations.NullMarked;
