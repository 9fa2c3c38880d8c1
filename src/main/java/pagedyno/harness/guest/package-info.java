/**
 * What runs inside the JVMs of another project's JMH jar. It uses only Java 17 and what JMH has had since 1.23, and is
 * copied onto their class path alone, so that none of our libraries can stand in for theirs.
 */
@NullMarked
package pagedyno.harness.guest;

import org.jspecify.annotations.NullMarked;
