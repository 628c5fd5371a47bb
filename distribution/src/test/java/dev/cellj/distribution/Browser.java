package dev.cellj.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cellj.fixtures.Eventually;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The machine's own Chromium, headless. Nothing is downloaded. */
final class Browser implements AutoCloseable {
    /** Selenium warns that it does not know this browser's DevTools protocol, which no test uses. */
    private static final Logger SELENIUM_LOG = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    /** Skips the test if there is no Chromium, except in CI. */
    Browser() {
        SELENIUM_LOG.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1100,760",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(program("chromedriver"))
                        .build(),
                options);
    }

    Tab open(URI address) {
        driver.switchTo().newWindow(WindowType.WINDOW).get(address.toString());
        return new Tab(driver.getWindowHandle());
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File program(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        String missing = name + " is not on the PATH. Debian's packages are chromium and chromium-driver.";
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), missing);
        return found.orElseThrow(() -> new AssertionError(missing)).toFile();
    }

    /** One page, with session storage of its own. */
    final class Tab {
        private final String handle;

        private Tab(String handle) {
            this.handle = handle;
        }

        /** Types into a field, and presses Enter. */
        void enter(String selector, String text) {
            focus().findElement(By.cssSelector(selector)).sendKeys(text, Keys.ENTER);
        }

        /** Waits until the elements that match have exactly these texts. */
        void awaitTexts(String selector, String... expected) {
            try {
                Eventually.await(selector, () -> texts(selector).equals(List.of(expected)));
            } catch (AssertionError _) {
                assertThat(texts(selector)).as(selector).isEqualTo(List.of(expected));
            }
        }

        List<?> texts(String selector) {
            return (List<?>)
                    run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        }

        /** Returns the script's result, once settled if it is a promise. */
        Object run(String script, Object... arguments) {
            return Objects.requireNonNull(focus().executeScript(script, arguments), script);
        }

        void reload() {
            focus().navigate().refresh();
        }

        void close() {
            focus().close();
        }

        private ChromeDriver focus() {
            driver.switchTo().window(handle);
            return driver;
        }
    }
}
