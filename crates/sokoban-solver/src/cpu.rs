//! The faster instructions of the processor that the program finds itself on.
//!
//! A build for any x86-64 may not count bits, shift by a variable or use wide vectors in one
//! instruction. So the hot loops are compiled twice. They hold only integers, so both give the same answers.

/// Runs a closure with the instructions of x86-64-v3 where the processor has them. Only what is
/// inlined gains, so mark the hot functions that it calls `#[inline(always)]`. LLVM inlines less
/// there than elsewhere, and `zip` not at all, so look at a profile.
macro_rules! run_accelerated {
    ($kernel:expr) => {
        $crate::cpu::dispatch(
            #[inline(always)]
            $kernel,
        )
    };
}
pub(crate) use run_accelerated as accelerated;

#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(crate) fn dispatch<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        if x86::has_v3() {
            // SAFETY: the processor has every feature that `with_v3` enables.
            return unsafe { x86::with_v3(kernel) };
        }
        x86::without_v3(kernel)
    }
    #[cfg(not(target_arch = "x86_64"))]
    kernel()
}

/// Starts to load `value` into the cache, so that several waits for memory can overlap.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) mod x86 {
    use std::sync::LazyLock;

    #[cfg(test)]
    thread_local! {
        /// Makes this thread run as on the oldest processors.
        pub static IS_PLAIN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
    }

    static HAS_V3: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[inline(always)]
    pub(super) fn has_v3() -> bool {
        #[cfg(test)]
        if IS_PLAIN.get() {
            return false;
        }
        *HAS_V3
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[inline]
    pub(super) fn with_v3<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    /// Out of line, so that the caller does not carry code that few processors run.
    #[inline(never)]
    pub(super) fn without_v3<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}
