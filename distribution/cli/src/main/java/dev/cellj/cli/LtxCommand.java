package dev.cellj.cli;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.ltx.restore.LtxFolder;
import dev.cellj.ltx.restore.RestoreSummary;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ltx",
        description = "Works with LTX files, in which cells are stored.",
        subcommands = LtxCommand.Restore.class)
final class LtxCommand {
    @Command(name = "restore", description = "Turns a folder of LTX files into a SQLite database.")
    @SuppressWarnings("NullAway.Init") // picocli sets the fields.
    static final class Restore implements Runnable {
        @Parameters(paramLabel = "FOLDER", description = "A cell's folder, from CellJ, celld or Litestream.")
        Path folder;

        @Option(
                names = {"-o", "--output"},
                required = true,
                paramLabel = "FILE",
                description = "The database to create.")
        Path output;

        @Override
        public void run() {
            try {
                RestoreSummary restored = LtxFolder.restore(folder, output);
                System.out.println(
                        "Restored " + output + " at TXID " + restored.txid() + ": " + restored.sizeBytes() + " bytes.");
            } catch (IOException e) {
                throw new CellJException(
                        ErrorCode.BAD_SETTING, "Cannot restore " + folder + " to " + output + ": " + e, e);
            }
        }
    }
}
