package pagedyno.harness.profile;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import pagedyno.harness.profile.SourceMap.Place;

class SourceMapTest {
    @Test
    void aClassIsInTheFileThatItNames() {
        assertThat(SourceMap.of(
                                "pagedyno/harness/profile/InAnotherFile",
                                getClass().getClassLoader())
                        .of(7))
                .isEqualTo(new Place("pagedyno/harness/profile/SourceMapTest.java", 7));
    }

    @Test
    void inlinedKotlinLeadsToWhereItWasWrittenAndNotToItsCaller() {
        SourceMap map = new SourceMap("demo/Main.kt", SourceMap.parse("""
                SMAP
                Main.kt
                Kotlin
                *S Kotlin
                *F
                + 1 Main.kt
                demo/MainKt
                + 2 Sums.kt
                lib/SumsKt
                *L
                1#1,15:1
                3#2,2:16
                9#2:18
                *S KotlinDebug
                *F
                + 1 Main.kt
                demo/MainKt
                *L
                12#1:16,3
                *E
                """));
        assertThat(map.of(15)).isEqualTo(new Place("demo/Main.kt", 15));
        assertThat(map.of(17)).isEqualTo(new Place("lib/Sums.kt", 4));
        assertThat(map.of(18)).isEqualTo(new Place("lib/Sums.kt", 9));
    }
}

final class InAnotherFile {}
