package dev.bootlace.cli;

import dev.bootlace.ProgressListener;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar of bootstraps on standard error, where that is a terminal. */
final class Progress implements ProgressListener, AutoCloseable {
  private static final int WIDTH = 79;

  // Java cannot tell whether standard error alone is a terminal, so bin/bootlace says.
  private final boolean shown =
      Boolean.parseBoolean(System.getProperty("bootlace.progress", "" + hasTerminal()));

  private @Nullable ProgressBar bar;

  @Override
  public void onProgress(long done, long total) {
    if (!shown) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("Bootstraps")
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .build();
    }
    bar.maxHint(total).stepTo(done);
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }

  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
  private static boolean hasTerminal() {
    return System.console() != null;
  }
}
