package dev.bootlace;

/** Hears of progress on the thread that started the work. Throwing from it cancels the work. */
@FunctionalInterface
public interface ProgressListener {
  /**
   * Reports bootstraps in the current call, about every 50 ms and after each batch. The total grows
   * if inputs turn out to need refreshing; the last report has {@code done == total}.
   */
  void onProgress(long done, long total);
}
