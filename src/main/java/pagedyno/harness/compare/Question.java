package pagedyno.harness.compare;

import org.jspecify.annotations.Nullable;

/**
 * What a comparison asks of each row.
 *
 * @param threshold the smallest change that counts for a verdict, as a fraction
 * @param gate where there is one, it decides when a row stops
 */
public record Question(double threshold, @Nullable Gate gate) {}
