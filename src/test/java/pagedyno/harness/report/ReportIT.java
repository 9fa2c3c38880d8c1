package pagedyno.harness.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import pagedyno.cli.Cli;
import pagedyno.cli.CommandsTest;
import pagedyno.harness.result.Json;

/** Opens the report in Chromium, and leaves screenshots in {@code target/screenshots}. */
class ReportIT {
    private static final String HOSTILE = "<b>&\"=1";

    @Test
    void worksOfflineOnAnyScreenAndKeepsTextAsText(@TempDir Path folder) throws IOException {
        Path driver = Path.of("/usr/bin/chromedriver");
        assumeTrue(Files.exists(driver), "needs Debian's chromium and chromium-driver");
        Path hostile = Files.writeString(
                folder.resolve(HOSTILE),
                Files.readString(CommandsTest.goldenResults().stream()
                                .filter(file -> file.endsWith("codec.json"))
                                .findFirst()
                                .orElseThrow())
                        .replace("\"lz4-pure\"", Json.MAPPER.writeValueAsString(HOSTILE))
                        .replace("\"copy\"", "\"=1+1\""));
        assertThat(Cli.run("report --format csv --out", folder, hostile).out()).contains(",\"<b>&\"\"=1\",", ",'=1+1,");
        assertThat(Cli.run(Stream.concat(
                                        Stream.of("report --out", folder, hostile),
                                        CommandsTest.goldenResults().stream()
                                                .filter(file -> !file.endsWith("codec.json")))
                                .toArray())
                        .status())
                .isZero();

        ChromeOptions options = new ChromeOptions()
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND");
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
        ChromeDriver browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.toFile())
                        .build(),
                options);
        try {
            for (int width : new int[] {1280, 390}) {
                open(browser, folder, width, width > 1000 ? "light" : "dark");
                assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                        .isEqualTo(true);
                assertThat(browser.findElements(By.cssSelector(".chart svg")))
                        .hasSameSizeAs(browser.findElements(By.className("chart")))
                        .isNotEmpty();
            }
            assertThat(browser.findElements(By.tagName("b"))).isEmpty();
            for (String place : List.of("h2", "table", ".chart svg")) {
                assertThat(browser.findElement(By.cssSelector(place)).getDomProperty("textContent"))
                        .contains(HOSTILE);
            }
            for (WebElement mark : browser.findElements(By.cssSelector("#run-0 figure:first-child .narrow .mark"))) {
                browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", mark);
                new Actions(browser).moveToElement(mark).perform();
                assertThat(browser.findElement(By.id("tip")).getText())
                        .isEqualTo(mark.getDomAttribute("aria-label").strip())
                        .contains("MB compressed");
            }
            assertThat(browser.findElements(By.className("scrolls"))).isNotEmpty();
            assertThat(browser.findElement(By.cssSelector("td.name")).getSize().width)
                    .as("the column that stays in view")
                    .isLessThan(390 / 2);
            assertThat(browser.findElement(By.cssSelector(".table .legend")).getText())
                    .contains("CPU time for one page", "above 1x is faster");
            WebElement speed = browser.findElements(By.tagName("th")).get(5);
            for (int sign : new int[] {1, -1}) {
                speed.click();
                assertThat(browser.findElement(By.tagName("table")).findElements(By.tagName("tbody")))
                        .as("each peer's group, by itself")
                        .hasSizeGreaterThan(1)
                        .allSatisfy(group -> assertThat(group.findElements(By.cssSelector("td:nth-child(6)")))
                                .filteredOn(cell ->
                                        !cell.getDomProperty("textContent").isEmpty())
                                .map(cell -> sign
                                        * Double.parseDouble(cell.getDomProperty("textContent")
                                                .replaceAll("x.*", "")))
                                .isSorted());
            }
            assertThat(browser.findElements(By.cssSelector("#runs a")))
                    .map(WebElement::getText)
                    .doesNotHaveDuplicates();
            assertThat(browser.findElements(By.cssSelector("h2 a[href='#runs']")))
                    .hasSameSizeAs(browser.findElements(By.tagName("h2")));
            nothingIsHiddenOnScreenOrPaper(browser, folder);
            walAdvisesOnAPhonesFirstScreen(browser, folder);
            chartsSayWhatRanAndEachLabelStandsAtItsOwnPoint(browser, folder);
            theConclusionComesFirstAndEachRowReachesItsProfile(browser, folder);
            assertThat(Cli.run("report jmh-results/reference/live-drop --out", folder)
                            .status())
                    .isZero();
            browser.get(folder.resolve("report.html").toUri().toString());
            browser.findElement(By.tagName("th")).click();
            assertThat(browser.findElement(By.tagName("tbody")).getDomProperty("textContent"))
                    .matches("(?s)[^G]*128MB.*1GB.*4GB.*");
            assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
            assertThat(browser.manage().logs().get("performance").getAll())
                    .noneMatch(entry -> entry.getMessage().matches(".*\"url\":\"(http|ws).*"));
        } finally {
            browser.quit();
        }
    }

    private static void show(ChromeDriver browser, Path folder, String run, int width) throws IOException {
        assertThat(Cli.run("report --out", folder, Path.of("jmh-results/reference", run))
                        .status())
                .isZero();
        open(browser, folder, width, "light");
    }

    private static void nothingIsHiddenOnScreenOrPaper(ChromeDriver browser, Path folder) throws IOException {
        show(browser, folder, "codec", 720);
        String all = "return [...document.querySelectorAll('.scroll')].every(box => %s)";
        assertThat(browser.executeScript(all.formatted("box.scrollHeight <= box.clientHeight + 1")))
                .isEqualTo(true);
        assertThat(browser.executeScript(
                        "return getComputedStyle(document.querySelector('th button'), '::after').content"))
                .isNotEqualTo("none");
        assertThat(browser.findElement(By.tagName("body")).getText())
                .contains("each word against an earlier one", "for want of registers");
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
        assertThat(browser.executeScript(
                        all.formatted("box.firstElementChild.getBoundingClientRect().right <= innerWidth")))
                .isEqualTo(true);
    }

    private static void walAdvisesOnAPhonesFirstScreen(ChromeDriver browser, Path folder) throws IOException {
        assertThat(Cli.run("wal --sizes-only --out", folder, Path.of("src/test/resources/wal/pg17-streamed"))
                        .status())
                .isZero();
        open(browser, folder, 390, "light");
        assertThat(
                        browser.executeScript(
                                "return [...document.querySelectorAll('.answer p')].find(p => /less WAL|wal_compression/.test(p.textContent)).getBoundingClientRect().bottom < innerHeight"))
                .isEqualTo(true);
    }

    private static void chartsSayWhatRanAndEachLabelStandsAtItsOwnPoint(ChromeDriver browser, Path folder)
            throws IOException {
        show(browser, folder, "codec-cuts", 1280);
        assertThat(browser.findElements(By.cssSelector("figure:first-child .wide .mark")))
                .map(mark -> mark.getDomAttribute("aria-label").replaceAll("(?s).*block size, bytes: (\\d+).*", "$1"))
                .containsOnly("256", "4096", "65536", "1048576");
        show(browser, folder, "codec", 1280);
        assertThat(browser.executeScript("""
                const chart = document.querySelector('figure .wide');
                const marks = [...chart.querySelectorAll('.mark')];
                const name = mark => mark.ariaLabel.split('\\n')[0];
                const beside = (a, b) => a.left - 8 < b.right && b.left < a.right + 8 && a.top + 3 < b.bottom && b.top < a.bottom - 3;
                return [...chart.querySelectorAll('text')].filter(text => marks.some(mark => name(mark) === text.textContent)
                  && marks.some(mark => name(mark) !== text.textContent && beside(text.getBoundingClientRect(), mark.getBoundingClientRect())))
                  .map(text => text.textContent).join();
                """)).isEqualTo("");
    }

    private static void theConclusionComesFirstAndEachRowReachesItsProfile(ChromeDriver browser, Path folder)
            throws IOException {
        for (String suite : List.of("hash", "chunk", "delta", "buffer", "hot", "compare-c", "codec")) {
            assertThat(Cli.run("report --out", folder, Path.of("jmh-results/reference", suite))
                            .status())
                    .isZero();
            for (int width : new int[] {1280, 390}) {
                for (String scheme : List.of("light", "dark")) {
                    open(browser, folder, width, scheme);
                    assertThat(
                                    browser.executeScript(
                                            "return document.querySelector('.conclusion').getBoundingClientRect().bottom < innerHeight"))
                            .as(suite)
                            .isEqualTo(true);
                }
            }
        }
        assertThat(browser.findElement(By.tagName("table")).findElements(By.cssSelector("tbody tr:not(.group)")))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.findElements(By.tagName("a")))
                        .map(link -> Path.of(URI.create(link.getDomProperty("href"))))
                        .allMatch(Files::exists)
                        .anyMatch(file -> file.toString().endsWith(".html"))
                        .anyMatch(file -> file.toString().endsWith(".asm.txt")));
    }

    private static void open(ChromeDriver browser, Path folder, int width, String scheme) throws IOException {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        browser.get(folder.resolve("report.html").toUri().toString());
        Files.write(
                Files.createDirectories(Path.of("target/screenshots")).resolve(scheme + "-" + width + ".png"),
                browser.getScreenshotAs(OutputType.BYTES));
    }
}
