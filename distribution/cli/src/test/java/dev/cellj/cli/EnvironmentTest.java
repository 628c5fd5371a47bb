package dev.cellj.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.spi.Settings;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EnvironmentTest {
    @Test
    void aFlagWinsOverItsVariable() {
        assertThat(settings(Map.of("CELLJ_PORT", "1"), "dev", ".", "--port=2").text("PORT"))
                .contains("2");
    }

    @Test
    void aVariableStandsInForARequiredFlag() {
        assertThat(settings(Map.of("CELLJ_PLUGINS", "jars"), "serve").text("PLUGINS"))
                .contains("jars");
    }

    @Test
    void eachCommandHasItsOwnDefaultPort() {
        assertThat(settings(Map.of("CELLJ_PORT", ""), "dev", ".").text("PORT")).contains("8787");
        assertThat(settings(Map.of(), "serve", "--plugins=.").text("PORT")).contains("8080");
    }

    @Test
    void celldsSpellingComesLastAndOnlyForSettingsThatItShares() {
        Settings settings = settings(
                Map.of("CELLD_TTL_MS", "1", "CELLJ_TTL_MS", "2", "CELLD_IDLE_EVICT_S", "3", "CELLD_WATCH", "4"),
                "dev",
                ".");

        assertThat(settings.text("TTL_MS")).contains("2");
        assertThat(settings.text("IDLE_EVICT_S")).contains("3");
        assertThat(settings.text("WATCH")).isEmpty();
    }

    @Test
    void aVersionVariableDoesNotAskForTheVersion() {
        assertThat(Main.commandLine(Map.of("CELLJ_VERSION", "1.2"))
                        .parseArgs("dev", ".")
                        .isVersionHelpRequested())
                .isFalse();
    }

    @Test
    void aLocalFleetTakesNoBucketFromTheEnvironment() {
        var local = Main.commandLine(Map.of("CELLJ_BUCKET", "s3://production"))
                .parseArgs("fleet", "local")
                .subcommand()
                .subcommand();

        assertThat(local.commandSpec().findOption("--bucket").<String>getValue())
                .isNull();
    }

    private static Settings settings(Map<String, String> variables, String... arguments) {
        return Environment.settingsOf(
                Main.commandLine(variables).parseArgs(arguments).subcommand().commandSpec());
    }
}
